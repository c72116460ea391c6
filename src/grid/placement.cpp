#include "grid/placement.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "geom/vec_text.h"
#include "grid/placement_schemes.h"

namespace sdfgrid {
namespace {

using placement::reach, placement::require;

/// A voxel must be at least this share of its coordinates, which is 64 steps of a double.
constexpr double least_relative_voxel = 0x1p-46;

/// Diagonals of the box around grid and mesh for which a float holds every distance to the promised accuracy.
constexpr double least_diagonal = 1e-32;
constexpr double greatest_diagonal = 1e37;

using Names = std::vector<std::string_view>;

/// One way to place a grid: the options that it needs, and those that may join them.
struct Scheme {
    Names needed, allowed;
    /// Null if the options alone fix the grid.
    Placement (*around_mesh)(const PlacementOptions&, const Bounds&, const Margin&);

    bool accepts(const Names& given) const {
        const auto is_in = [](const Names& names) {
            return
                [&names](std::string_view name) { return std::find(names.begin(), names.end(), name) != names.end(); };
        };
        return std::all_of(needed.begin(), needed.end(), is_in(given)) &&
               std::all_of(given.begin(), given.end(),
                           [&](auto name) { return is_in(needed)(name) || is_in(allowed)(name); });
    }
};

Names names_given(const PlacementOptions& options) {
    Names names;
    if (options.like) names.emplace_back("--like");
    if (options.bounds) names.emplace_back("--bounds");
    if (options.resolution) names.emplace_back("-n");
    if (options.origin) names.emplace_back("--origin");
    if (options.voxel_size) names.emplace_back("--voxel-size");
    if (options.dims) names.emplace_back("--dims");
    if (options.padding) names.emplace_back("--padding");
    if (options.fit) names.emplace_back("--fit");
    if (options.samples) names.emplace_back("--samples");
    return names;
}

std::string_view advice_on(const PlacementOptions& options) {
    if (options.like) return "--like takes no other option that places the grid";
    if (options.bounds) return "--bounds takes only --samples, and one of -n, --dims and --voxel-size";
    if (options.samples) return "--samples needs --bounds";
    if (options.fit) return "--fit takes only -n and --padding";
    return "give one of -n, --dims and --voxel-size, with or without --padding, or else --origin, --voxel-size and "
           "--dims together";
}

const Scheme& scheme_for(const PlacementOptions& options) {
    static const std::array schemes{
        Scheme{{}, {"-n", "--padding", "--fit"}, placement::centred},
        Scheme{{"--dims"}, {"--padding"}, placement::centred},
        Scheme{{"--voxel-size"}, {"--padding"}, placement::on_lattice},
        Scheme{{"--origin", "--voxel-size", "--dims"}, {}, nullptr},
        Scheme{{"--bounds"}, {"-n", "--samples"}, nullptr},
        Scheme{{"--bounds", "--dims"}, {"--samples"}, nullptr},
        Scheme{{"--bounds", "--voxel-size"}, {"--samples"}, nullptr},
        Scheme{{"--like"}, {}, nullptr},
    };
    const Names given = names_given(options);
    for (const Scheme& scheme : schemes) {
        if (scheme.accepts(given)) return scheme;
    }
    throw Error(Fault::usage, fmt::format("cannot place a grid by {}{}; {}", fmt::join(given, " with "),
                                          given.size() == 1 ? " alone" : "", advice_on(options)));
}

void check_count(std::string_view option, int32_t count, int32_t least) {
    require(count >= least && count <= max_axis_samples, "{} must be from {} to {}, not {}", option, least,
            max_axis_samples, count);
}

void check_bounds(double low, double high, char axis) {
    require(std::abs(low) <= greatest_diagonal && std::abs(high) <= greatest_diagonal,
            "--bounds must be from -{0:g} to {0:g}, but {1} runs from {2} to {3}", greatest_diagonal, axis, low, high);
    require(low < high, "--bounds takes the lower corner and then the upper, but {} runs from {} to {}", axis, low,
            high);
}

void check_counts(const PlacementOptions& options) {
    // Samples on both faces of a box are at least two.
    const bool on_nodes = options.samples == SampleLayout::node;
    const auto check = [&](std::string_view option, int32_t count) {
        check_count(fmt::format("{}{}", option, on_nodes ? " with --samples node" : ""), count, on_nodes ? 2 : 1);
    };
    if (options.resolution) check("-n", *options.resolution);
    for (int axis = 0; options.dims && axis < 3; ++axis) check("--dims", (*options.dims)[axis]);
}

void check_axis_values(const PlacementOptions& options, int axis) {
    if (options.bounds) check_bounds(options.bounds->min[axis], options.bounds->max[axis], axis_names[axis]);
    if (options.origin) {
        const double origin = (*options.origin)[axis];
        require(std::isfinite(origin), "--origin must be finite, not {}", origin);
    }
    if (options.voxel_size) {
        const double voxel = (*options.voxel_size)[axis];
        require(std::isfinite(voxel) && voxel > 0, "--voxel-size must be positive and finite, not {}", voxel);
    }
}

void check_padding(const PlacementOptions& options) {
    if (!options.padding) return;
    check_count("--padding", *options.padding, 0);
    if (options.voxel_size) return;
    const int32_t side = options.dims ? std::min({options.dims->x, options.dims->y, options.dims->z})
                                      : options.resolution.value_or(default_resolution);
    require(2 * *options.padding < side,
            "--padding {} on each side of {} voxels leaves none for the mesh; lower it, or raise {}", *options.padding,
            side, options.dims ? "--dims" : "-n");
}

Bounds voxel_bounds(const Grid& grid) {
    return {grid.origin - grid.voxel_size / 2.0, grid.position(grid.dims) - grid.voxel_size / 2.0};
}

void check_precision(const Grid& grid, const Bounds& mesh, Fault fault) {
    const Bounds box = voxel_bounds(grid);
    const Vec3d extent = upper(mesh.max, box.max) - lower(mesh.min, box.min);
    const double diagonal = std::hypot(extent.x, extent.y, extent.z);
    if (!(diagonal <= greatest_diagonal)) {
        throw Error(
            fault, fmt::format("grid and mesh span more than {:g} units, too far for 32-bit distances; use other units",
                               greatest_diagonal));
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (grid.voxel_size[axis] > reach(box)[axis] * least_relative_voxel) continue;
        throw Error(fault,
                    fmt::format("voxels of {:g} are too small for double precision at {} = {:g}; use larger voxels, "
                                "or work nearer to zero",
                                grid.voxel_size[axis], axis_names[axis], grid.origin[axis]));
    }
    if (diagonal < least_diagonal) {
        throw Error(
            fault,
            fmt::format("grid and mesh span less than {:g} units, too little for 32-bit distances; use other units",
                        least_diagonal));
    }
}

}  // namespace

void check_placement(const PlacementOptions& options) {
    const double scale = options.scale.value_or(1);
    require(std::isfinite(scale) && scale > 0, "--scale must be positive and finite, not {}", scale);
    check_counts(options);
    for (int axis = 0; axis < 3; ++axis) check_axis_values(options, axis);
    scheme_for(options);
    check_padding(options);
}

Placement place_grid(const PlacementOptions& options, const Bounds& mesh, const Margin& margin) {
    check_placement(options);
    const auto around_mesh = scheme_for(options).around_mesh;
    const Placement placed = around_mesh != nullptr ? around_mesh(options, mesh, margin) : placement::fixed(options);
    // Where the user gave no length, the size of everything comes from the mesh.
    const bool user_gave_length = around_mesh == nullptr || options.voxel_size || options.scale;
    check_precision(placed.grid, mesh, user_gave_length ? Fault::usage : Fault::input);
    return placed;
}

std::optional<Vec3d> fixed_voxel_size(const PlacementOptions& options) {
    if (scheme_for(options).around_mesh != nullptr) return options.voxel_size;
    return placement::fixed(options).grid.voxel_size;
}

bool covers(const Grid& grid, const Bounds& box) {
    const Bounds voxels = voxel_bounds(grid);
    // A mesh placed with no padding touches the faces, to within rounding.
    const Vec3d slack = reach(voxels) * 0x1p-49;
    return lower(box.min, voxels.min - slack) == voxels.min - slack &&
           upper(box.max, voxels.max + slack) == voxels.max + slack;
}

}  // namespace sdfgrid

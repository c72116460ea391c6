#include "grid/placement_schemes.h"
#include "geom/vec_text.h"

#include <algorithm>

namespace sdfgrid::placement {
namespace {

/// A VDB's indices have 32 bits. A lattice that begins farther from zero gets a translation instead.
constexpr double greatest_first_index = 1 << 30;

/// What the rounding of a box's corners, and of a voxel size, can add to its sides.
Vec3d rounding_of(const Bounds& box) { return reach(box) * 0x1p-50; }

/// The voxels that it takes to cover a box, and at least one. So 1.1 takes 11 of 0.1, though the quotient is greater.
Vec3d voxels_across(const Bounds& box, Vec3d voxel) {
    const Vec3d count = (box.max - box.min - rounding_of(box)) / voxel;
    return upper({std::ceil(count.x), std::ceil(count.y), std::ceil(count.z)}, Vec3d{1, 1, 1});
}

Vec3d cube(double side) { return {side, side, side}; }

/// The default padding, in whole voxels. The one voxel to spare keeps the outermost samples beyond the margin.
double padding_for(const Margin& margin, Vec3d voxel, int axis) {
    const double voxels = margin.offset / voxel[axis] + margin.band * (largest(voxel) / voxel[axis]);
    return std::max<double>(default_padding, std::ceil(voxels) + 1);
}

/// Takes as many voxels off one end of an axis as off the other, so that the rest stay where they were.
Grid trimmed(const Grid& grid, const Bounds& mesh, int32_t padding) {
    const Vec3i needed = lower(voxels_across(mesh, grid.voxel_size), grid.dims.as<double>()).as<int32_t>();
    const Vec3i spare = upper((grid.dims - needed) / 2 - padding, Vec3i{0, 0, 0});
    return {grid.position(spare), grid.voxel_size, grid.dims - spare * 2};
}

/// Voxels that divide a box exactly. Where only rounding keeps them from being cubes, they are cubes.
Vec3d dividing_voxel(const Bounds& box, Vec3d counts) {
    const Vec3d extent = box.max - box.min, voxel = extent / counts;
    const int longest = longest_axis(counts);
    const Vec3d miss = extent - counts * voxel[longest];
    const bool is_cubic = largest(upper(miss, miss * -1.0) - rounding_of(box)) <= rounding_of(box)[longest];
    return is_cubic ? cube(voxel[longest]) : voxel;
}

Grid in_bounds(const PlacementOptions& options, const Bounds& box) {
    const int32_t fence_post = options.samples == SampleLayout::node ? 1 : 0;
    Grid grid{};
    if (options.dims) {
        grid.dims = *options.dims;
        grid.voxel_size = dividing_voxel(box, (grid.dims - fence_post).as<double>());
    } else {
        const int32_t steps = options.resolution.value_or(default_resolution) - fence_post;
        grid.voxel_size = options.voxel_size.value_or(cube(largest(box.max - box.min) / steps));
        const Vec3d dims = voxels_across(box, grid.voxel_size) + static_cast<double>(fence_post);
        require(largest(dims) <= max_axis_samples,
                "--bounds needs more than {} samples along an axis; use larger voxels", max_axis_samples);
        grid.dims = dims.as<int32_t>();
    }
    grid.origin = box.min + grid.voxel_size * (fence_post == 1 ? 0 : 0.5);
    return grid;
}

}  // namespace

Placement centred(const PlacementOptions& options, const Bounds& mesh, const Margin& margin) {
    const int32_t side = options.resolution.value_or(default_resolution);
    const Vec3i dims = options.dims.value_or(Vec3i{side, side, side});
    const Vec3d extent = mesh.max - mesh.min;
    if (largest(extent) == 0) {
        throw Error(Fault::input,
                    "the mesh is a single point, so it cannot set the size of a voxel; give --voxel-size");
    }
    const auto voxel_for = [&](int32_t room) { return cube(largest(extent / (dims - 2 * room).as<double>())); };
    const int32_t most_room = std::min({dims.x, dims.y, dims.z}) / 4;
    int32_t room = options.padding.value_or(0);
    while (!options.padding && room < most_room && room < padding_for(margin, voxel_for(room), 0)) ++room;
    const Vec3d voxel = voxel_for(room), centre = mesh.min + extent / 2.0;
    const Grid grid{centre - (dims - 1).as<double>() * (voxel / 2.0), voxel, dims};
    return {options.fit ? trimmed(grid, mesh, room) : grid};
}

Placement on_lattice(const PlacementOptions& options, const Bounds& mesh, const Margin& margin) {
    const Vec3d voxel = options.voxel_size.value();
    Vec3d first{};
    Vec3i dims{};
    for (int axis = 0; axis < 3; ++axis) {
        const double padding = options.padding ? *options.padding : padding_for(margin, voxel, axis);
        first[axis] = std::floor(mesh.min[axis] / voxel[axis]) - padding;
        const double steps = std::ceil(mesh.max[axis] / voxel[axis]) + padding - first[axis];
        require(
            steps < max_axis_samples,
            "--voxel-size {} needs more than {} samples to cover the mesh and its padding along {}; use larger voxels",
            voxel[axis], max_axis_samples, axis_names[axis]);
        dims[axis] = static_cast<int32_t>(steps) + 1;
    }
    Placement placement{{first * voxel + 0.0, voxel, dims}};  // Adding zero turns -0 into +0.
    if (largest(reach({first, first})) <= greatest_first_index) placement.first_index = first.as<int32_t>();
    return placement;
}

Placement fixed(const PlacementOptions& options) {
    if (options.like) return *options.like;
    if (options.bounds) return {in_bounds(options, *options.bounds)};
    return {{options.origin.value(), options.voxel_size.value(), options.dims.value()}};
}

}  // namespace sdfgrid::placement

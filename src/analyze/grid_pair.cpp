#include "analyze/grid_pair.h"
#include "geom/vec_text.h"
#include "grid/boxes.h"

#include <fmt/format.h>

#include <algorithm>

namespace sdfgrid {
namespace {

/// However few digits a file has, a sample that moves by more voxels than this is another sample.
constexpr double most_rounding_voxels = 0.05;

/// The relative error of a recorded placement. Other tools compute it in floats, and SDFGen prints six digits.
double rounding_of(const StoredGrid& a, const StoredGrid& b) {
    return a.records_options && b.records_options ? 1e-14 : 6e-6;
}

bool voxels_agree(const Grid& a, const Grid& b, double rounding) {
    for (int axis = 0; axis < 3; ++axis) {
        const double slack = std::min(rounding, most_rounding_voxels / std::max(a.dims[axis], b.dims[axis]));
        if (std::abs(a.voxel_size[axis] - b.voxel_size[axis]) > slack * a.voxel_size[axis]) return false;
    }
    return true;
}

/// Whether the origin of `b` lies `steps` voxels from that of `a`.
bool origins_agree(const Grid& a, const Grid& b, Vec3d steps, double rounding) {
    for (int axis = 0; axis < 3; ++axis) {
        const double voxel = a.voxel_size[axis];
        const double reach = std::max(std::abs(a.origin[axis]), std::abs(b.origin[axis])) / voxel + a.dims[axis];
        const double error = std::abs((b.origin[axis] - a.origin[axis]) / voxel - steps[axis]);
        if (!(error <= std::min(rounding * reach, most_rounding_voxels))) return false;
    }
    return true;
}

template <class T>
std::string contrast(std::string_view what, Vec3<T> a, Vec3<T> b) {
    return fmt::format("{}: {} in A, {} in B", what, a, b);
}

/// The pair covers the grid that has dims of its own, or else all that either stores. `steps` leads from A to B.
void overlay(GridPair& pair, Vec3i steps) {
    const StoredGrid &a = pair.a.stored(), &b = pair.b.stored();
    const Box of_a = a.description.grid.box(), of_b{steps, steps + b.description.grid.dims};
    const Box both = box_around(of_a, of_b);
    const Box box = !a.is_unbounded ? of_a : !b.is_unbounded ? of_b : both;
    if (largest(box.size()) > max_axis_samples) {
        pair.misfit.push_back(fmt::format("together the grids span more than {} samples", max_axis_samples));
        return;
    }
    pair.a.offset = box.begin;
    pair.b.offset = box.begin - steps;
    pair.grid =
        b.is_unbounded ? Grid{pair.grid.position(box.begin), pair.grid.voxel_size, box.size()} : b.description.grid;
    if (contains(box, both)) return;
    pair.overhang = fmt::format("{} stores samples outside the other grid, from {} to {} in that grid's indices",
                                a.is_unbounded ? "A" : "B", (a.is_unbounded ? of_a : of_b).begin - box.begin,
                                (a.is_unbounded ? of_a : of_b).end - box.begin - 1);
}

}  // namespace

GridPair pair_grids(const GridReader& reader_a, const GridReader& reader_b) {
    const StoredGrid &stored_a = reader_a.stored(), &stored_b = reader_b.stored();
    const Grid &a = stored_a.description.grid, &b = stored_b.description.grid;
    GridPair pair{{reader_a}, {reader_b}, a};
    const bool are_placed = stored_a.has_placement && stored_b.has_placement;
    const bool may_slide = are_placed && (stored_a.is_unbounded || stored_b.is_unbounded);
    if (!may_slide && a.dims != b.dims) pair.misfit.push_back(contrast("dims differ", a.dims, b.dims));

    Vec3d steps{0, 0, 0};
    if (are_placed) {
        for (int axis = 0; may_slide && axis < 3; ++axis) {
            constexpr double far = 2.0 * max_axis_samples;
            steps[axis] = std::clamp(std::round((b.origin[axis] - a.origin[axis]) / a.voxel_size[axis]), -far, far);
        }
        const double rounding = rounding_of(stored_a, stored_b);
        if (!voxels_agree(a, b, rounding)) {
            pair.misfit.push_back(contrast("voxel sizes differ", a.voxel_size, b.voxel_size));
        }
        if (!origins_agree(a, b, steps, rounding)) {
            pair.misfit.push_back(contrast(
                may_slide ? "origins are not a whole number of voxels apart" : "origins differ", a.origin, b.origin));
        }
    }
    if (!pair.misfit.empty()) return pair;
    if (may_slide) {
        overlay(pair, steps.as<int32_t>());
    } else if (!stored_a.has_placement || (stored_b.records_options && !stored_a.records_options)) {
        pair.grid = b;
    }
    return pair;
}

}  // namespace sdfgrid

#include "job/warnings.h"

#include <fmt/format.h>

#include "geom/vec_text.h"
#include "grid/placement.h"

namespace sdfgrid {
namespace {

bool is_apart(const Grid& grid, const Bounds& mesh) {
    return largest(upper(mesh.min - grid.position(grid.dims), grid.origin - grid.voxel_size - mesh.max)) > 0;
}

std::string why_nothing_is_inside(const Bounds& mesh, const GridDescription& made, const BakeReport& bake) {
    const float least_value = made.field.invert ? -bake.max : bake.min;
    // The least distance in the grid, before the offset. If a band clamped every value, it is only a lower bound.
    const double least = double{least_value} + static_cast<float>(made.field.offset);
    const bool is_clamped = made.field.band > 0 && least_value >= band_limit(made.field, made.grid);
    // Every point of the grid's voxels is within half a diagonal of a sample, which is less than the longest side.
    const double voxel = largest(made.grid.voxel_size);
    if (is_clamped && (least > voxel || is_apart(made.grid, mesh))) {
        return "the grid misses the mesh and its band; move the grid, or let -n place it";
    }
    if (is_clamped && !covers(made.grid, mesh)) {
        return "none is within the band either; move the grid, or widen --band";
    }
    if (least > voxel) {
        return fmt::format(
            "the grid misses the mesh, which is {:.3g} from the nearest sample; move the grid, or let -n place it",
            least);
    }
    if (made.field.offset < 0 && least <= 0) {
        return fmt::format("--offset {:g} shrinks the solid to nothing; use one nearer to zero", made.field.offset);
    }
    if (!made.field.is_signed) {
        return fmt::format("the shell is thinner than a voxel; use a finer grid, or --offset {:.3g}", voxel);
    }
    if (bake.defects.open_edges > 0) {
        return fmt::format(
            "the mesh is an open sheet, or too thin for these voxels; give it a thickness with --offset {:.3g}", voxel);
    }
    return fmt::format("the mesh is thinner than a voxel; use a finer grid, or thicken it with --offset {:.3g}", voxel);
}

}  // namespace

std::string cpu_took_over(const std::string& cause) { return cause + "; the CPU took over, and gives the same bytes"; }

std::vector<std::string> warnings_about(const Bounds& mesh, const GridDescription& made, const BakeReport& bake) {
    std::vector<std::string> warnings;
    if (!bake.gpu_failure.empty()) warnings.push_back(cpu_took_over(bake.gpu_failure));
    const double offset = made.field.offset;
    if (!covers(made.grid, mesh)) {
        warnings.push_back(fmt::format("the mesh leaves the grid: it reaches from {:g} to {:g}", mesh.min, mesh.max));
    } else if (offset > 0 && !covers(made.grid, {mesh.min - offset, mesh.max + offset})) {
        warnings.push_back(fmt::format(
            "--offset {:g} grows the surface beyond the grid; raise --padding, or place the grid by --voxel-size alone",
            offset));
    }
    if (largest((mesh.max - mesh.min) / made.grid.voxel_size) < 2) {
        warnings.emplace_back("the mesh spans under two voxels; check its units against the voxel size");
    }
    if (has_inside(made.field) && bake.inside == 0) {
        warnings.push_back("no sample is inside: " + why_nothing_is_inside(mesh, made, bake));
    }
    return warnings;
}

}  // namespace sdfgrid

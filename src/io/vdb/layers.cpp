#include "io/vdb/layers.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "base/error.h"
#include "io/vdb/tree_shape.h"

namespace sdfgrid::vdb {

std::vector<Layer> layers_of(const FieldOptions& field) {
    std::vector<Layer> layers{{"distance", LayerKind::distance}};
    if (field.with_index) layers.push_back({"index", LayerKind::index});
    for (const VectorField vector : {closest_point_field, gradient_field, barycentric_field}) {
        if (field.vectors[vector])
            layers.push_back({std::string(vector_field_names[vector]), LayerKind::vector, vector});
    }
    return layers;
}

bool is_level_set(const GridDescription& description) {
    // The background of an inverted grid is negative, which OpenVDB allows no level set.
    const Vec3d voxel = description.grid.voxel_size;
    return has_inside(description.field) && !description.field.invert && voxel.x == voxel.y && voxel.x == voxel.z;
}

float distance_background(const GridDescription& description, float largest_distance) {
    if (description.field.band > 0) return band_background(description.field, description.grid);
    // OpenVDB's tools read a level set's background as the half width of its band, and want this many voxels.
    constexpr double least_voxels = 3;
    const auto least = static_cast<float>(least_voxels * largest(description.grid.voxel_size));
    const float background = std::max(largest_distance, least);
    return description.field.invert ? -background : background;
}

IndexSpace::IndexSpace(const GridDescription& description, const std::filesystem::path& output)
    : origin(description.first_index ? Vec3d{0, 0, 0} : description.grid.origin) {
    constexpr int64_t most_index = std::numeric_limits<int32_t>::max() - upper_side;
    const Vec3i first = description.first_index.value_or(Vec3i{0, 0, 0});
    for (int axis = 0; axis < 3; ++axis) {
        if (first[axis] < -most_index || first[axis] > most_index - description.grid.dims[axis]) {
            throw Error(Fault::usage, fmt::format("{}: the grid lies too many voxels from zero for 32-bit indices; "
                                                  "place it with --bounds or --origin",
                                                  output.string()));
        }
        corner[axis] = first[axis] & -upper_side;
    }
    samples = {first - corner, first - corner + description.grid.dims};
}

}  // namespace sdfgrid::vdb

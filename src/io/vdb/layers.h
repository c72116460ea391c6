#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grid/boxes.h"
#include "io/grid_description.h"

// What .vdb and .nvdb files have in common: which grids they hold, and where the samples lie in their trees.

namespace sdfgrid::vdb {

enum class LayerKind { distance, index, vector };

/// One of the grids of a file.
struct Layer {
    std::string name;
    LayerKind kind;
    VectorField vector_field = closest_point_field;  ///< Only for LayerKind::vector.
};

/// In the order of the file. The distances come first.
std::vector<Layer> layers_of(const FieldOptions& field);

/// Calls visit(arrays...) for each layer in that order, with its array in each of the chunks or leaves given.
template <class Visit, class... Holder>
void for_each_layer(const FieldOptions& field, const Visit& visit, Holder&... holders) {
    visit(holders.distance...);
    if (field.with_index) visit(holders.index...);
    for (size_t i = 0; i < field.vectors.size(); ++i) {
        if (field.vectors[i]) visit(holders.vectors[i]...);
    }
}

/// Whether the distance grid may have the class of level sets.
bool is_level_set(const GridDescription& description);

/// The background of the distance grid, which counts as outside. `largest_distance` is the largest magnitude there.
float distance_background(const GridDescription& description, float largest_distance);

constexpr int32_t index_background = -1;

/// Writers count voxels from the corner of the first upper node, so that no position is negative.
struct IndexSpace {
    /// Throws an Error that names `output` if 32 bits cannot hold the indices.
    IndexSpace(const GridDescription& description, const std::filesystem::path& output);

    Vec3i corner{};  ///< The index that the file gives to position (0, 0, 0).
    Box samples{};   ///< The positions of the grid's samples.
    Vec3d origin;    ///< Where index (0, 0, 0) lies, in mesh units.
};

/// The cubes of this side, on multiples of it, that a box touches. No position is negative.
inline Box cubes_over(const Box& box, int32_t side) { return {box.begin / side, (box.end + (side - 1)) / side}; }

}  // namespace sdfgrid::vdb

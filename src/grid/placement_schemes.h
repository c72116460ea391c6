#pragma once

#include <fmt/format.h>

#include "base/error.h"
#include "grid/placement.h"

// The arithmetic of each way to place a grid. Each requires options that check_placement has matched to it.
namespace sdfgrid::placement {

/// `-n` or `--dims`: cubic voxels centred on the mesh, as small as leaves the padding free on every axis.
Placement centred(const PlacementOptions& options, const Bounds& mesh, const Margin& margin);

/// `--voxel-size`: samples on its multiples, so that the grids of different meshes line up.
Placement on_lattice(const PlacementOptions& options, const Bounds& mesh, const Margin& margin);

/// `--bounds`, `--origin` or `--like`: a grid that owes nothing to the mesh.
Placement fixed(const PlacementOptions& options);

/// The largest coordinate of a box on each axis, without its sign.
inline Vec3d reach(const Bounds& box) { return upper(box.max, box.min * -1.0); }

template <class... Values>
void require(bool holds, fmt::format_string<Values...> message, Values&&... values) {
    if (!holds) throw Error(Fault::usage, fmt::format(message, std::forward<Values>(values)...));
}

}  // namespace sdfgrid::placement

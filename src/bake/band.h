#pragma once

#include <functional>

#include "grid/chunk.h"
#include "scene/scene.h"

/// What the back ends share when they fill a band.
namespace sdfgrid {

/// In samples. One lane of a GPU walks a whole row of a region, and cuts a triangle over all of it into tiles; this
/// keeps both short.
constexpr int32_t longest_region_side = 2048;

/// The most blocks and leaves of one region. Each region starts again from all triangles, so smaller ones waste work;
/// larger ones only cost memory.
constexpr int64_t ample_band_blocks = int64_t{1} << 21;
constexpr int64_t ample_band_leaves = int64_t{1} << 16;

/// Covers the grid with boxes. One that is provably all on one side, however large, goes to the sink as a tile. The
/// others have at most `max_blocks`, and no side above longest_region_side, and go to `try_fill` one at a time. That
/// returns false if the box needs more memory than it has, and then gets its parts.
void cover_band(const Scene& scene, int64_t max_blocks, const ChunkSink& sink,
                const std::function<bool(const Box&)>& try_fill);

/// The chunk of a filled box. Devices cull differently, so this first turns every leaf that can be a tile into one.
Chunk band_chunk(const Scene& scene, const Box& box, std::span<int32_t> slots, std::span<const float> distance,
                 std::span<const int32_t> index);

}  // namespace sdfgrid

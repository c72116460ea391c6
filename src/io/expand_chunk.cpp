#include "io/expand_chunk.h"

#include <algorithm>

#include "base/buffer.h"
#include "base/parallel.h"
#include "grid/boxes.h"

namespace sdfgrid {
namespace {

/// A piece stays in the cache until it is written.
constexpr int32_t piece_samples = 1 << 18;

/// One block thick and as long in x as can be, which makes the runs in a file as long as can be.
Vec3i piece_shape(Vec3i size) {
    const int32_t x = std::min(size.x, piece_samples / (block_side * block_side));
    return {x, piece_samples / (block_side * block_side * x) * block_side, block_side};
}

/// One field of a piece. `outside` and `inside` are the values of the two kinds of tile.
template <class T>
std::span<const T> expand(const Chunk& sparse, const Box& piece, std::span<const T> leaves, T outside, T inside,
                          Buffer<T>& values) {
    values.reset(piece.count());
    T* next = values.data();
    for (int32_t z = piece.begin.z; z < piece.end.z; ++z) {
        for (int32_t y = piece.begin.y; y < piece.end.y; ++y) {
            const int32_t row_in_leaf = block_side * (y % block_side + block_side * (z % block_side));
            Vec3i block = (Vec3i{piece.begin.x, y, z} - sparse.box.begin) / block_side;
            for (int32_t x = piece.begin.x; x < piece.end.x; x += block_side, ++block.x) {
                const int32_t count = std::min(block_side, piece.end.x - x);
                const int64_t slot = sparse.slot_of(block);
                next = slot >= 0 ? std::copy_n(&leaves[slot * block_samples + row_in_leaf], count, next)
                                 : std::fill_n(next, count, slot == outside_tile ? outside : inside);
            }
        }
    }
    return values.span();
}

}  // namespace

void expand_chunk(const Chunk& sparse, const FieldOptions& field, float background, const ChunkSink& sink) {
    const Vec3i shape = piece_shape(sparse.box.size());
    const Vec3i pieces = (sparse.box.size() + shape - 1) / shape;
    tbb::parallel_for(tbb::blocked_range<int64_t>(0, volume(pieces)), [&](const tbb::blocked_range<int64_t>& range) {
        Buffer<float> distance;
        Buffer<int32_t> index;
        ForEachVectorField<Buffer<Vec3f>> vectors;
        for (int64_t n = range.begin(); n < range.end(); ++n) {
            const Vec3i begin = sparse.box.begin + place_in(pieces, n) * shape;
            const Box box{begin, lower(begin + shape, sparse.box.end)};
            Chunk dense{box, expand(sparse, box, sparse.distance, background, -background, distance), {}};
            if (field.with_index) dense.index = expand(sparse, box, sparse.index, -1, -1, index);
            for (size_t which = 0; which < vectors.size(); ++which) {
                if (!field.vectors[which]) continue;
                dense.vectors[which] = expand(sparse, box, sparse.vectors[which], Vec3f{}, Vec3f{}, vectors[which]);
            }
            sink(dense);
        }
    });
}

}  // namespace sdfgrid

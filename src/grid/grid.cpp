#include "grid/grid.h"

#include <bit>

#include "grid/boxes.h"

namespace sdfgrid {
namespace {

Vec3i piece_shape(Vec3i shape, int64_t max_samples) {
    // Culling suffers in pieces thinner than this, so x is cut before y and z go below it.
    constexpr int32_t thin = 4 * block_side;
    while (volume(shape) > max_samples && largest(shape) > block_side) {
        const int across = shape.y > shape.z ? 1 : 2;
        const int axis = shape[across] > thin || shape[across] >= shape.x ? across : 0;
        shape[axis] = static_cast<int32_t>(std::bit_ceil(static_cast<uint32_t>(shape[axis])) / 2);
    }
    return shape;
}

}  // namespace

Tiling::Tiling(const Box& whole, int64_t max_samples, int32_t max_side)
    : whole_(whole),
      shape_(piece_shape(lower(whole.size(), Vec3i{max_side, max_side, max_side}), max_samples)),
      pieces_((whole.size() + shape_ - 1) / shape_) {}

Box Tiling::piece(int64_t number) const {
    const Vec3i begin = whole_.begin + place_in(pieces_, number) * shape_;
    return {begin, lower(begin + shape_, whole_.end)};
}

}  // namespace sdfgrid

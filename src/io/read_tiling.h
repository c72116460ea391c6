#pragma once

#include <algorithm>

#include "grid/boxes.h"

namespace sdfgrid {

/// The size of a piece that is quick to read from a dense file, and takes a few megabytes.
constexpr int64_t dense_piece_samples = 1 << 20;

/// A sparse file is halved down to this. Smaller pieces hug a band more closely, but read more leaves twice where they
/// are not aligned with the tree.
constexpr int32_t sparse_piece_side = 32;
constexpr int64_t sparse_piece_samples = int64_t{sparse_piece_side} * sparse_piece_side * sparse_piece_side;

/// Cuts a box into pieces that are quick to read from a dense file. They are a Tiling's unless a file has z fastest.
/// Then they are thin in y and long in both x and z, so that they suit files of either order.
class ReadTiling {
public:
    ReadTiling(const Box& whole, int64_t max_samples, bool has_z_fastest)
        : whole_(whole),
          height_(has_z_fastest ? slab_height(whole.size(), max_samples) : whole.size().y),
          slab_({whole.begin, {whole.end.x, whole.begin.y + height_, whole.end.z}}, max_samples,
                has_z_fastest ? longest_side : max_axis_samples) {}

    int64_t count() const { return slab_.count() * ((whole_.size().y + height_ - 1) / height_); }
    int64_t largest_piece_samples() const { return slab_.largest_piece_samples(); }

    /// Requires 0 <= number < count().
    Box piece(int64_t number) const {
        const Box first = slab_.piece(number % slab_.count());
        const Vec3i shift{0, static_cast<int32_t>(number / slab_.count()) * height_, 0};
        return {first.begin + shift, lower(first.end + shift, whole_.end)};
    }

private:
    static constexpr int32_t longest_side = 512;

    /// A whole number of blocks that a piece can span, or all of y.
    static int32_t slab_height(Vec3i size, int64_t max_samples) {
        const int64_t blocks = max_samples / (int64_t{size.x} * size.z) / block_side;
        return std::min(size.y,
                        static_cast<int32_t>(std::clamp<int64_t>(blocks * block_side, block_side, longest_side)));
    }

    Box whole_;
    int32_t height_;
    Tiling slab_;
};

}  // namespace sdfgrid

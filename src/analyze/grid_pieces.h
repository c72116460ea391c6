#pragma once

#include <functional>

#include "grid/boxes.h"
#include "io/grid_reader.h"

namespace sdfgrid {

/// The distances in a part of a grid.
struct Piece {
    Box box;                        ///< The samples that are this piece's own.
    Box held;                       ///< Those and the margin around them, as far as the grid goes.
    std::span<const float> values;  ///< Of `held`, x fastest; or just one, if all are alike.

    bool is_uniform() const { return values.size() == 1; }
    float at(Vec3i sample) const { return values[is_uniform() ? 0 : held.offset_of(sample)]; }
};

/// The part of a box that lies within `limits`, once it has grown by `margin` samples on every side.
inline Box grown_within(const Box& box, int32_t margin, const Box& limits) {
    return overlap({box.begin - margin, box.end + margin}, limits);
}

/// Calls `visit`, from several threads and in no fixed order, with pieces that cover the box once. Each thread holds a
/// few megabytes at most. The empty space of a sparse file comes in large uniform pieces, so the time follows the band.
/// A box for which `is_wanted` is false is left unread.
void for_each_piece(const GridReader& grid, const Box& box, int32_t margin,
                    const std::function<void(const Piece&)>& visit,
                    const std::function<bool(const Box&)>& is_wanted = {});

}  // namespace sdfgrid

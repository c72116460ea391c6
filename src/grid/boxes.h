#pragma once

#include <array>
#include <bit>

#include "grid/grid.h"

/// Ways to combine, cut and walk boxes on the host.
namespace sdfgrid {

inline bool is_empty(const Box& box) {
    return box.end.x <= box.begin.x || box.end.y <= box.begin.y || box.end.z <= box.begin.z;
}

inline Box overlap(const Box& a, const Box& b) { return {upper(a.begin, b.begin), lower(a.end, b.end)}; }

/// The least box that holds both.
inline Box box_around(const Box& a, const Box& b) { return {lower(a.begin, b.begin), upper(a.end, b.end)}; }

inline bool contains(const Box& outer, const Box& inner) {
    return lower(outer.begin, inner.begin) == outer.begin && upper(outer.end, inner.end) == outer.end;
}

/// The lower and upper part of a box, cut across an axis at a power of two, as a tree's nodes are. Requires more than
/// one sample along that axis.
inline std::array<Box, 2> halves_of(const Box& box, int axis) {
    std::array halves{box, box};
    halves[0].end[axis] = halves[1].begin[axis] =
        box.begin[axis] + static_cast<int32_t>(std::bit_floor(static_cast<uint32_t>(box.size()[axis] - 1)));
    return halves;
}

inline std::array<Box, 2> halves_of(const Box& box) { return halves_of(box, longest_axis(box.size())); }

/// The place of an element in an array of that size, x fastest. Unlike Box::sample_at, it takes any offset.
inline Vec3i place_in(Vec3i size, int64_t offset) {
    return Vec3<int64_t>{offset % size.x, offset / size.x % size.y, offset / size.x / size.y}.as<int32_t>();
}

/// Calls test(position) for each position in a box, z fastest as in a VDB's nodes, until it returns false.
template <class Test>
bool all_positions(const Box& box, const Test& test) {
    for (int32_t x = box.begin.x; x < box.end.x; ++x) {
        for (int32_t y = box.begin.y; y < box.end.y; ++y) {
            for (int32_t z = box.begin.z; z < box.end.z; ++z) {
                if (!test(Vec3i{x, y, z})) return false;
            }
        }
    }
    return true;
}

/// Calls visit(position) for every one, in that order.
template <class Visit>
void for_each_position(const Box& box, const Visit& visit) {
    all_positions(box, [&](Vec3i position) {
        visit(position);
        return true;
    });
}

}  // namespace sdfgrid

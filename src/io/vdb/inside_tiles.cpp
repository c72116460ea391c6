#include "io/vdb/inside_tiles.h"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <mutex>

#include "io/vdb/leaf_values.h"

namespace sdfgrid::vdb {
namespace {

/// The parts of the boxes that lie in a cell.
std::vector<Box> clipped(const std::vector<Box>& boxes, const Box& cell) {
    std::vector<Box> parts;
    for (const Box& box : boxes) {
        const Box part = overlap(box, cell);
        if (!is_empty(part)) parts.push_back(part);
    }
    return parts;
}

/// Halves a cube along x, y and z in turn, until each cell is empty, full or a leaf. Every node is one of the cells.
class TileSearch {
public:
    TileSearch(const Box& samples, InsideTiles& tiles) : samples_(samples), tiles_(tiles) {}

    /// The boxes lie within the cell.
    void visit(const Box& cell, std::vector<Box> boxes) {
        if (boxes.empty()) return;
        int64_t covered = 0;
        for (const Box& box : boxes) covered += box.count();
        if (covered == overlap(cell, samples_).count()) {
            add_tiles(cell);
        } else if (largest(cell.size()) == leaf_side) {
            add_leaf(cell, boxes);
        } else {
            split(cell, std::move(boxes));
        }
    }

private:
    void split(const Box& cell, std::vector<Box> boxes) {
        constexpr size_t boxes_worth_a_task = 256;
        const std::array halves = halves_of(cell);
        const Box &low = halves[0], &high = halves[1];
        const bool in_parallel = boxes.size() >= boxes_worth_a_task;
        std::vector<Box> low_boxes = clipped(boxes, low);
        boxes = clipped(boxes, high);
        const auto visit_low = [&] { visit(low, std::move(low_boxes)); };
        const auto visit_high = [&] { visit(high, std::move(boxes)); };
        if (in_parallel) {
            tbb::parallel_invoke(visit_low, visit_high);
        } else {
            visit_low();
            visit_high();
        }
    }

    void add_tiles(const Box& cell) {
        const auto for_each_cube = [&](int32_t side, const auto& add) {
            for_each_position(cubes_over(overlap(cell, samples_), side),
                              [&](Vec3i cube) { add(leaf_key(cube * (side / leaf_side))); });
        };
        const Key lower = lower_key_of(leaf_key(cell.begin / leaf_side));
        const int32_t shortest_side = cell.size().x;
        const std::scoped_lock lock(mutex_);
        if (shortest_side >= upper_side) {
            for_each_cube(upper_side, [&](Key leaf) { tiles_.in_root.push_back(upper_key_of(lower_key_of(leaf))); });
        } else if (shortest_side >= lower_side) {
            Mask<upper_bits>& mask = tiles_.in_upper_nodes[upper_key_of(lower)];
            for_each_cube(lower_side, [&](Key leaf) { mask.set(lower_key_of(leaf)); });
        } else {
            Mask<lower_bits>& mask = tiles_.in_lower_nodes[lower];
            for_each_cube(leaf_side, [&](Key leaf) { mask.set(leaf); });
        }
    }

    void add_leaf(const Box& cell, const std::vector<Box>& boxes) {
        LeafMask mask;
        for (const Box& box : boxes) mask |= mask_of(box);
        const std::scoped_lock lock(mutex_);
        tiles_.in_leaves[leaf_key(cell.begin / leaf_side)] = mask;
    }

    Box samples_;
    InsideTiles& tiles_;
    std::mutex mutex_;
};

}  // namespace

InsideTiles find_inside_tiles(std::vector<Box> boxes, const Box& samples) {
    const auto side = std::max(upper_side, static_cast<int32_t>(std::bit_ceil<uint32_t>(largest(samples.end))));
    InsideTiles tiles;
    TileSearch(samples, tiles).visit({{0, 0, 0}, {side, side, side}}, std::move(boxes));
    std::sort(tiles.in_root.begin(), tiles.in_root.end());
    return tiles;
}

}  // namespace sdfgrid::vdb

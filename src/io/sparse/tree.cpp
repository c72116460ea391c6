#include "io/sparse/tree.h"

#include <tbb/task_arena.h>

#include <algorithm>

#include "base/parallel.h"
#include "grid/boxes.h"

namespace sdfgrid::sparse {
namespace {

/// The side of each kind of node is 2 to these powers.
constexpr int leaf_shift = vdb::leaf_bits, lower_shift = leaf_shift + vdb::lower_bits;
constexpr int upper_shift = lower_shift + vdb::upper_bits;

/// Indices stay within plus and minus this, so that their sums fit 32 bits.
constexpr int32_t index_limit = 1 << 30;

/// By their bits, so that a NaN equals itself and zero differs from minus zero.
template <class T>
bool are_same(const T& a, const T& b) {
    using Bytes = std::array<std::byte, sizeof(T)>;
    return std::bit_cast<Bytes>(a) == std::bit_cast<Bytes>(b);
}

Vec3i cell_of(Vec3i voxel, int shift) { return {voxel.x >> shift, voxel.y >> shift, voxel.z >> shift}; }

/// The cells that a box touches.
Box cells_of(const Box& box, int shift) { return {cell_of(box.begin, shift), cell_of(box.end - 1, shift) + 1}; }

Box part_in_cell(const Box& box, Vec3i cell, int shift) {
    return overlap(box, {cell * (1 << shift), (cell + 1) * (1 << shift)});
}

int slot_of(Vec3i cell, int bits) {
    const int low = (1 << bits) - 1;
    return ((cell.x & low) << (2 * bits)) | ((cell.y & low) << bits) | (cell.z & low);
}

/// Numbers the children on from `listed`, and keeps one tile if all are alike.
template <class T>
Branch<T> packed(Branch<T> node, int64_t& listed) {
    for (const uint64_t word : node.children.words()) {
        node.first_in_word.push_back(listed);
        listed += std::popcount(word);
    }
    if (node.active.count() == 0) node.active = {};
    std::optional<T> only;
    for (int slot = 0; slot < std::ssize(node.tiles); ++slot) {
        if (node.children.has(slot)) continue;
        if (only && !are_same(*only, node.tiles[slot])) return node;
        only = node.tiles[slot];
    }
    node.tiles = std::vector<T>{only.value_or(T{})};
    return node;
}

/// The node has `bits` bits of each coordinate, above the `shift` bits of its slots, and holds the box.
template <class T, class OnTile, class OnChild>
bool walk_branch(const Branch<T>& node, int bits, int shift, const Box& box, const OnTile& on_tile,
                 const OnChild& on_child) {
    return all_positions(cells_of(box, shift), [&](Vec3i cell) {
        const int slot = slot_of(cell, bits);
        const Box part = part_in_cell(box, cell, shift);
        if (!node.children.has(slot)) {
            return on_tile(part, node.tiles[node.tiles.size() == 1 ? 0 : slot], node.active.has(slot));
        }
        const uint64_t earlier = node.children.words()[slot / 64] & ((uint64_t{1} << (slot % 64)) - 1);
        return on_child(part, node.first_in_word[slot / 64] + std::popcount(earlier));
    });
}

/// Calls body(first sample, its place in the values of `box`) for each row of a part of the box.
template <class T, class Body>
void for_each_row(const Box& box, std::span<T> values, const Box& part, const Body& body) {
    for (int32_t z = part.begin.z; z < part.end.z; ++z) {
        for (int32_t y = part.begin.y; y < part.end.y; ++y) {
            const Vec3i first{part.begin.x, y, z};
            body(first, &values[box.offset_of(first)]);
        }
    }
}

struct LeafPart {
    Box part;
    int64_t offset;
};

/// How far the leaves that closely follow the first one reach in the file.
int64_t run_bytes(std::span<const LeafPart> leaves, int64_t leaf_bytes) {
    const auto gap = std::ranges::adjacent_find(leaves, [&](const LeafPart& a, const LeafPart& b) {
        return b.offset < a.offset || b.offset > a.offset + leaf_bytes;
    });
    return (gap == leaves.end() ? leaves.back() : *gap).offset + leaf_bytes - leaves.front().offset;
}

}  // namespace

template <class T>
Tree<T>::Tree(Cursor grid, T background, int64_t leaf_bytes, LeafReader read_leaf)
    : grid_(std::move(grid)), background_(background), leaf_bytes_(leaf_bytes), read_leaf_(std::move(read_leaf)) {}

template <class T>
void Tree<T>::add_root_slot(const Cursor& place, Vec3i origin, RootSlot slot) {
    for (int axis = 0; axis < 3; ++axis) {
        if (origin[axis] % (1 << upper_shift) != 0) place.fail("a node lies askew in its tree");
        if (origin[axis] < -index_limit || origin[axis] >= index_limit) {
            place.refuse("the grid has indices beyond 2^30; move it nearer to its origin");
        }
    }
    const Vec3i cell = cell_of(origin, upper_shift);
    if (!root_.insert({{cell.x, cell.y, cell.z}, slot}).second) place.fail("two nodes lie in one place");
}

template <class T>
void Tree<T>::add_root_tile(const Cursor& place, Vec3i origin, T value, bool is_active) {
    add_root_slot(place, origin, {.tile = value, .is_active = is_active});
}

template <class T>
void Tree<T>::add_upper(const Cursor& place, Vec3i origin, Branch<T> node) {
    add_root_slot(place, origin, {.upper = std::ssize(uppers_)});
    uppers_.push_back(packed(std::move(node), listed_lowers_));
}

template <class T>
void Tree<T>::add_lower(Branch<T> node) {
    lowers_.push_back(packed(std::move(node), listed_leaves_));
}

template <class T>
template <class OnTile, class OnLeaf>
bool Tree<T>::walk(const Box& box, const OnTile& on_tile, const OnLeaf& on_leaf) const {
    if (is_empty(box)) return true;
    const Box cells = cells_of(box, upper_shift);
    std::vector<std::pair<Box, const RootSlot*>> parts;
    auto entry = root_.lower_bound({cells.begin.x, cells.begin.y, cells.begin.z});
    for (; entry != root_.end() && entry->first[0] < cells.end.x; ++entry) {
        const Vec3i cell{entry->first[0], entry->first[1], entry->first[2]};
        if (contains(cells, {cell, cell + 1})) parts.emplace_back(part_in_cell(box, cell, upper_shift), &entry->second);
    }
    if (std::ssize(parts) < cells.count() && !on_tile(box, background_, false)) return false;

    const auto in_leaf = [&](const Box& part, int64_t number) { return on_leaf(part, leaves_[number]); };
    const auto in_lower = [&](const Box& part, int64_t number) {
        return walk_branch(lowers_[number], vdb::lower_bits, leaf_shift, part, on_tile, in_leaf);
    };
    return std::ranges::all_of(parts, [&](const auto& in_root) {
        const auto& [part, slot] = in_root;
        if (slot->upper < 0) return on_tile(part, slot->tile, slot->is_active);
        return walk_branch(uppers_[slot->upper], vdb::upper_bits, lower_shift, part, on_tile, in_lower);
    });
}

template <class T>
void Tree<T>::read(const Box& box, std::span<T> values) const {
    std::vector<LeafPart> leaves;
    const auto fill = [&](const Box& part, const T& value, bool /*is_active*/) {
        for_each_row(box, values, part, [&](Vec3i /*first*/, T* row) { std::fill_n(row, part.size().x, value); });
        return true;
    };
    walk(box, fill, [&](const Box& part, int64_t offset) {
        leaves.push_back({part, offset});
        return true;
    });

    constexpr int64_t batch_leaves = 64;
    const auto read_batch = [&](int64_t batch) {
        auto rest = std::span<const LeafPart>(leaves).subspan(batch * batch_leaves);
        Cursor cursor = grid_;
        std::array<T, block_samples> leaf;
        for (rest = rest.first(std::min<size_t>(rest.size(), batch_leaves)); !rest.empty(); rest = rest.subspan(1)) {
            cursor.set_read_ahead(run_bytes(rest, leaf_bytes_));
            cursor.seek(rest.front().offset);
            read_leaf_(cursor, leaf);
            const int32_t width = rest.front().part.size().x;
            for_each_row(box, values, rest.front().part, [&](Vec3i first, T* row) {
                const int slot = slot_of(first, vdb::leaf_bits);
                for (int32_t x = 0; x < width; ++x) row[x] = leaf[slot + x * block_side * block_side];
            });
        }
    };
    // While it waits, this thread must not start another of the caller's tasks, which may use the same buffers.
    tbb::this_task_arena::isolate(
        [&] { parallel_each((std::ssize(leaves) + batch_leaves - 1) / batch_leaves, 1, read_batch); });
}

template <class T>
bool Tree<T>::is_uniform(const Box& box) const {
    std::optional<T> only;
    const auto is_alike = [&](const Box& /*part*/, const T& value, bool /*is_active*/) {
        if (!only) only = value;
        return are_same(*only, value);
    };
    return walk(box, is_alike, [](const Box& /*part*/, int64_t /*offset*/) { return false; });
}

template <class T>
std::optional<Box> Tree<T>::extent() const {
    std::optional<Box> found;
    const auto include = [&](const Box& part, const T& value, bool is_active) {
        if (!is_active && are_same(value, background_)) return true;
        found = found ? box_around(*found, part) : part;
        return true;
    };
    Cursor cursor = grid_;
    std::array<T, block_samples> leaf;
    const auto include_leaf = [&](const Box& part, int64_t offset) {
        if (found && contains(*found, part)) return true;
        cursor.seek(offset);
        const Bits active = read_leaf_(cursor, leaf);
        return all_positions(part, [&](Vec3i voxel) {
            const int slot = slot_of(voxel, vdb::leaf_bits);
            return include({voxel, voxel + 1}, leaf[slot], active.has(slot));
        });
    };
    constexpr Vec3i limit{index_limit, index_limit, index_limit};
    walk({limit * -1, limit}, include, include_leaf);
    return found;
}

template class Tree<float>;
template class Tree<int32_t>;
template class Tree<Vec3f>;

}  // namespace sdfgrid::sparse

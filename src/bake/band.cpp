#include "bake/band.h"

#include <atomic>
#include <stdexcept>

#include "base/parallel.h"
#include "cpu/cpu_sign.h"
#include "geom/scalar.h"
#include "grid/box_output.h"
#include "grid/boxes.h"

namespace sdfgrid {
namespace {

template <class Test>
bool is_true_of_any(int64_t count, const Test& test) {
    std::atomic<bool> found = false;
    parallel_each(count, light_work, [&](int64_t item) {
        if (!found.load(std::memory_order_relaxed) && test(item)) found = true;
    });
    return found;
}

/// Whether a box may hold samples of the band, or of both signs.
bool may_vary(const Scene& scene, const Box& box) {
    const Frame& frame = scene.frame;
    const Vec3d extent = frame.step * (box.size() - 1).as<double>() / 2.0;
    const Vec3d centre = frame.origin + frame.step * box.begin.as<double>() + extent;
    const auto is_within = [&](const TriangleRecord& record, double reach) {
        const float squared =
            squared_distance(scalar::spread<float>(record), scalar::spread<float>(centre.as<float>()));
        return std::sqrt(squared) <= length(extent) + reach + 4 * frame.error;
    };
    const TriangleView triangles = scene.triangles();
    const auto is_near_triangle = [&](int64_t number) {
        const auto corner = [&](int which) {
            return frame.place(triangles.corner(static_cast<int32_t>(number), which));
        };
        const std::array<Vec3d, 3> p{corner(0), corner(1), corner(2)};
        const Vec3d gap =
            upper(lower(p[0], lower(p[1], p[2])) - centre, centre - upper(p[0], upper(p[1], p[2]))) - extent;
        if (largest(gap) > scene.cull.cutoff) return false;
        const int apex = apex_of(p[0], p[1], p[2]);
        return is_within(make_record(p[apex], p[(apex + 1) % 3], p[(apex + 2) % 3]), scene.cull.cutoff);
    };
    // At a distance d from all caps, their winding number is at most slope / (2 d^2), which stays under a half here.
    const auto is_near_cap = [&](int64_t number) {
        return is_within(scene.caps.caps[number].record, std::sqrt(1.05 * scene.caps.nodes[0].slope));
    };
    return is_true_of_any(triangles.count, is_near_triangle) || is_true_of_any(scene.caps.caps.size(), is_near_cap);
}

class BandCover {
public:
    BandCover(const Scene& scene, int64_t max_blocks, const ChunkSink& sink,
              const std::function<bool(const Box&)>& try_fill)
        : scene_(scene), max_blocks_(max_blocks), sink_(sink), try_fill_(try_fill) {}

    void cover(const Box& box) {
        const int64_t blocks = volume(box.blocks());
        if (box.count() < scene_.grid.count() && !may_vary(scene_, box)) return send_tile(box);
        if (blocks <= max_blocks_ && largest(box.size()) <= longest_region_side) {
            if (try_fill_(box)) return;
            if (blocks == 1) throw std::logic_error("one block of a band did not fit its memory");
            // Its neighbours are likely to be as crowded.
            max_blocks_ = blocks - 1;
        }
        const Vec3i size = box.size();
        const int axis = size.z == largest(size) ? 2 : size.y == largest(size) ? 1 : 0;
        for (const Box& half : halves_of(box, axis)) cover(half);
    }

private:
    void send_tile(const Box& box) {
        if (!sink_) return;
        const SignView sign = *sign_.compute(scene_, {box.begin, box.begin + 1}, 1);
        const int32_t tile =
            (sign.inside_bits(sign.block_at(box.begin), box.begin) & 1) != 0 ? inside_tile : outside_tile;
        sink_({.box = box, .distance = {}, .index = {}, .slots = {&tile, 1}});
    }

    const Scene& scene_;
    int64_t max_blocks_;
    const ChunkSink& sink_;
    const std::function<bool(const Box&)>& try_fill_;
    CpuSign sign_;
};

/// Whether the samples within `size` of a leaf's corner all equal its first.
bool is_constant(const float* leaf, Vec3i size) {
    for (int z = 0; z < size.z; ++z) {
        for (int y = 0; y < size.y; ++y) {
            const float* row = leaf + block_side * (y + block_side * z);
            if (std::any_of(row, row + size.x, [&](float value) { return value != leaf[0]; })) return false;
        }
    }
    return true;
}

}  // namespace

void cover_band(const Scene& scene, int64_t max_blocks, const ChunkSink& sink,
                const std::function<bool(const Box&)>& try_fill) {
    BandCover(scene, max_blocks, sink, try_fill).cover(scene.grid.box());
}

Chunk band_chunk(const Scene& scene, const Box& box, std::span<int32_t> slots, std::span<const float> distance,
                 std::span<const int32_t> index) {
    const float background = band_background(scene.field, scene.grid);
    parallel_each(std::ssize(slots), light_work, [&](int64_t block) {
        if (slots[block] < 0) return;
        const float* leaf = &distance[int64_t{slots[block]} * block_samples];
        if (std::abs(leaf[0]) != scene.rule.limit || !is_constant(leaf, block_box(box, block).size())) return;
        slots[block] = leaf[0] == background ? outside_tile : inside_tile;
    });
    return {.box = box, .distance = distance, .index = index, .slots = slots};
}

}  // namespace sdfgrid

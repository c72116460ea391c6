#include "analyze/explain_difference.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "geom/vec_text.h"
#include "grid/boxes.h"
#include "io/read_tiling.h"

namespace sdfgrid {
namespace {

/// A guess must leave less than this share of the difference. Interpolating across creases leaves some.
constexpr double most_left_over = 1.0 / 3;

/// A sample of A with its neighbours, as far as the grid has them.
struct Probe {
    Vec3i sample;
    Box around;
    std::array<float, 27> values{};

    double at(Vec3i step) const {
        return values[around.offset_of(upper(around.begin, lower(sample + step, around.end - 1)))];
    }

    /// The interpolated value, up to two half voxels away on each axis.
    double at_halves(Vec3i halves) const {
        const Vec3i near = halves / 2, far = halves - near;
        double sum = 0;
        for (int corner = 0; corner < 8; ++corner) {
            sum += at({corner & 1 ? far.x : near.x, corner & 2 ? far.y : near.y, corner & 4 ? far.z : near.z});
        }
        return sum / 8;
    }

    double slope() const { return std::abs(at({1, 1, 1}) - at({0, 0, 0})) + std::abs(at({-1, 1, -1}) - at({0, 0, 0})); }
};

/// A random sample, which keeps clear of the tiles of a sparse grid.
Vec3i random_sample(const PairedGrid& grid, Box box, std::mt19937& random) {
    const auto below = [&](int32_t count) { return static_cast<int32_t>(random() % static_cast<uint32_t>(count)); };
    while (largest(box.size()) > block_side) {
        const std::array halves = halves_of(box);
        const int choice = below(2);
        box = halves[grid.reader.is_uniform(grid.own(halves[choice])) ? 1 - choice : choice];
    }
    return box.begin + Vec3i{below(box.size().x), below(box.size().y), below(box.size().z)};
}

/// Samples where A varies, whether or not B differs there: a guess must also keep what agrees.
std::vector<Probe> choose_probes(const GridPair& pair) {
    constexpr size_t wanted = 400, most_tries = 8000;
    std::mt19937 random;
    std::vector<Probe> probes;
    for (size_t tries = 0; tries < most_tries && probes.size() < wanted; ++tries) {
        const Vec3i sample = random_sample(pair.a, pair.grid.box(), random);
        Probe probe{sample, {upper(sample - 1, Vec3i{0, 0, 0}), lower(sample + 2, pair.grid.dims)}};
        pair.a.reader.read_distance(pair.a.own(probe.around), std::span(probe.values).first(probe.around.count()));
        if (probe.slope() > 0) probes.push_back(probe);
    }
    return probes;
}

/// Keeps the guess that leaves the least difference at the probes.
class Guesses {
public:
    /// `unexplained(i)` is the difference at a probe if nothing is guessed.
    template <class Gap>
    Guesses(size_t probes, const Gap& unexplained) : probes_(probes), least_(most_left_over * sum(unexplained)) {}

    template <class Gap>
    void consider(const std::string& guess, const Gap& gap) {
        if (const double left = sum(gap); left < least_) std::tie(least_, best_) = std::pair(left, guess);
    }

    const std::string& best() const { return best_; }

private:
    template <class Gap>
    double sum(const Gap& gap) const {
        double total = 0;
        for (size_t i = 0; i < probes_; ++i) total += std::abs(gap(i));
        return total;
    }

    size_t probes_;
    double least_;
    std::string best_;
};

bool has_odd(Vec3i value) { return ((value.x | value.y | value.z) & 1) != 0; }

/// Tries each other order of A's axes. It follows the samples' places in an array, so it finds both a transposed grid
/// and one whose array was read in the wrong order.
void guess_swaps(const GridPair& pair, Vec3i dims_b, const std::vector<Probe>& probes, Guesses& guesses) {
    const Vec3i dims = pair.grid.dims;
    for (std::array axes{0, 1, 2}; std::ranges::next_permutation(axes).found;) {
        const auto swapped = [&](Vec3i value) { return Vec3i{value[axes[0]], value[axes[1]], value[axes[2]]}; };
        const auto name = [&](int rank) { return static_cast<char>('x' + axes[rank]); };
        guesses.consider(fmt::format("swapped axes: B holds the samples of A with its axes in the order {},{},{}",
                                     name(0), name(1), name(2)),
                         [&](size_t i) {
                             const int64_t place = Box{{0, 0, 0}, swapped(dims)}.offset_of(swapped(probes[i].sample));
                             return probes[i].at({0, 0, 0}) - pair.b.distance_at(place_in(dims_b, place));
                         });
    }
}

void guess_shifts(const std::vector<Probe>& probes, const std::vector<float>& in_b, Guesses& guesses) {
    constexpr Box shifts{{-2, -2, -2}, {3, 3, 3}};
    for (int32_t shift = 0; shift < shifts.count(); ++shift) {
        const Vec3i halves = shifts.sample_at(shift);
        guesses.consider(fmt::format("a {} shift: B holds the values that A has {} voxels further on",
                                     has_odd(halves) ? "half-voxel" : "one-voxel", halves.as<double>() / 2),
                         [&](size_t i) { return probes[i].at_halves(halves) - in_b[i]; });
    }
}

std::string explain_values(const GridPair& pair) {
    const Vec3i dims_b = pair.misfit.empty() ? pair.grid.dims : pair.b.stored().description.grid.dims;
    if (volume(dims_b) != pair.grid.count()) return {};
    const std::vector<Probe> probes = choose_probes(pair);
    if (!pair.misfit.empty() && dims_b != pair.grid.dims) {
        Guesses guesses(probes.size(), [&](size_t i) { return probes[i].slope() / 10; });
        guess_swaps(pair, dims_b, probes, guesses);
        return guesses.best();
    }
    std::vector<float> in_b(probes.size());
    std::ranges::transform(probes, in_b.begin(), [&](const Probe& probe) { return pair.b.distance_at(probe.sample); });
    Guesses guesses(probes.size(), [&](size_t i) { return probes[i].at({0, 0, 0}) - in_b[i]; });
    guesses.consider("a flipped sign: B is the negative of A", [&](size_t i) {
        return probes[i].at({0, 0, 0}) + in_b[i];
    });
    guess_swaps(pair, dims_b, probes, guesses);
    if (pair.misfit.empty()) guess_shifts(probes, in_b, guesses);
    return guesses.best();
}

std::string explain_placement(const StoredGrid& stored_a, const StoredGrid& stored_b) {
    if (!stored_a.has_placement || !stored_b.has_placement) return {};
    const Grid &a = stored_a.description.grid, &b = stored_b.description.grid;
    const Vec3d steps = (b.origin - a.origin) / a.voxel_size;
    Vec3i halves{};
    for (int axis = 0; axis < 3; ++axis) {
        const double nearest = std::round(2 * steps[axis]);
        const bool is_on_halves = std::abs(2 * steps[axis] - nearest) < 0.02 && std::abs(nearest) < max_axis_samples;
        if (!is_on_halves || std::abs(b.voxel_size[axis] / a.voxel_size[axis] - 1) > 1e-4) return {};
        halves[axis] = static_cast<int32_t>(nearest);
    }
    if (!has_odd(halves)) return {};
    return fmt::format(
        "a half-voxel shift: the origin of B lies {} voxels from that of A, as between voxel centres "
        "and corners",
        halves.as<double>() / 2);
}

}  // namespace

std::string explain_difference(const GridPair& pair) {
    std::string explanation = explain_values(pair);
    if (explanation.empty() && !pair.misfit.empty()) explanation = explain_placement(pair.a.stored(), pair.b.stored());
    return explanation;
}

}  // namespace sdfgrid

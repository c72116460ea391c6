#include "io/sparse/sparse_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <mutex>

#include "io/description_json.h"

namespace sdfgrid::sparse {
namespace {

[[noreturn]] void refuse(const GridList& list, std::string_view cause_and_advice) {
    refuse_input(list.file().path(), cause_and_advice);
}

bool holds_reals(const ListedGrid& grid, int components) {
    return grid.type && grid.type->is_real() && grid.type->components == components;
}

bool holds_distances(const ListedGrid& grid) { return holds_reals(grid, 1); }

template <class Test>
std::optional<size_t> find_grid(const GridList& list, const Test& test) {
    const auto found = std::ranges::find_if(list.grids(), test);
    if (found == list.grids().end()) return std::nullopt;
    return found - list.grids().begin();
}

size_t choose_distance(const GridList& list) {
    auto chosen = find_grid(list, [](const auto& grid) { return holds_distances(grid) && grid.name == "distance"; });
    if (!chosen) chosen = find_grid(list, [](const auto& grid) { return holds_distances(grid) && grid.is_level_set; });
    const auto candidates = std::ranges::count_if(list.grids(), holds_distances);
    if (!chosen && candidates == 1) chosen = find_grid(list, holds_distances);
    if (chosen) return *chosen;

    if (list.grids().empty()) refuse(list, "the file holds no grid");
    std::vector<std::string> names;
    for (const ListedGrid& grid : list.grids()) {
        names.push_back(fmt::format("{} of type {}", quote_name(grid.name), quote_name(grid.type_name)));
    }
    refuse(list, fmt::format("{} among {}; save them in a float grid named 'distance'",
                             candidates == 0 ? "there are no distances" : "cannot tell which are the distances",
                             fmt::join(names, ", ")));
}

/// The lattice of the file's indices. Its dims mean nothing.
Grid lattice_of(const GridList& list, const ListedGrid& grid) {
    const auto refusal = [&](std::string_view kind) {
        return fmt::format("the transform of grid {} {}; resample it to one that only scales and translates",
                           quote_name(grid.name), kind);
    };
    if (!grid.map) refuse(list, refusal("is a frustum"));
    const auto& [axes, translation] = *grid.map;
    const Vec3d voxel{axes[0].x, axes[1].y, axes[2].z};
    for (int axis = 0; axis < 3; ++axis) {
        if (!std::isfinite(length(axes[axis]) + translation[axis])) refuse(list, refusal("is not finite"));
        // A full turn leaves rounding errors off the diagonal.
        const double askew = std::hypot(axes[axis][(axis + 1) % 3], axes[axis][(axis + 2) % 3]);
        if (askew > 1e-14 * std::abs(voxel[axis])) refuse(list, refusal("rotates or shears"));
        if (voxel[axis] <= 0) refuse(list, refusal("mirrors or flattens an axis"));
    }
    return {translation, voxel, {1, 1, 1}};
}

/// A tool that moves or grows a grid keeps its metadata, which then no longer describe it.
bool still_describes(const GridDescription& description, const ListedGrid& grid, const Grid& lattice) {
    const Vec3i first = description.first_index.value_or(Vec3i{0, 0, 0});
    const Grid& recorded = description.grid;
    const auto are_near = [](Vec3d a, Vec3d b) { return length(a - b) <= 1e-14 * length(a); };
    if (!are_near(recorded.voxel_size, lattice.voxel_size) || !are_near(recorded.origin, lattice.position(first))) {
        return false;
    }
    const Vec3i last = first + recorded.dims - 1;
    const bool is_empty = grid.first_active.x > grid.last_active.x;
    return is_empty || (lower(first, grid.first_active) == first && upper(last, grid.last_active) == last);
}

/// A field of the file, if it has that. The tree is loaded when it is first needed.
template <class T>
class Field {
public:
    void choose(const GridList& list, std::optional<size_t> grid) {
        list_ = &list;
        grid_ = grid;
    }

    bool exists() const { return grid_.has_value(); }

    const Tree<T>& tree() const {
        const std::scoped_lock lock(mutex_);
        if (!tree_) list_->load(grid_.value(), &tree_);
        return tree_.value();
    }

    bool is_uniform(const Box& box) const { return !exists() || tree().is_uniform(box); }

private:
    const GridList* list_ = nullptr;
    std::optional<size_t> grid_;
    mutable std::mutex mutex_;
    mutable std::optional<Tree<T>> tree_;
};

class SparseReader final : public GridReader {
public:
    explicit SparseReader(std::unique_ptr<GridList> list) : list_(std::move(list)) {
        const size_t chosen = choose_distance(*list_);
        const ListedGrid& grid = list_->grids()[chosen];
        distance_.choose(*list_, chosen);
        const Grid lattice = lattice_of(*list_, grid);
        if (!use_recorded_description(grid, lattice)) describe_from_tree(grid, lattice);
        find_other_fields(grid);
        stored_.description.field.half = grid.is_half;
        stored_.files = {list_->file().path()};
    }

    const StoredGrid& stored() const override { return stored_; }

    void read_distance(const Box& box, std::span<float> values) const override {
        distance_.tree().read(in_file(box), values);
    }

    void read_index(const Box& box, std::span<int32_t> values) const override {
        index_.tree().read(in_file(box), values);
    }

    void read_vectors(VectorField field, const Box& box, std::span<Vec3f> values) const override {
        vectors_[field].tree().read(in_file(box), values);
    }

    bool is_sparse() const override { return true; }

    bool is_uniform(const Box& box) const override {
        const auto is_uniform_in = [&](const auto& field) { return field.is_uniform(in_file(box)); };
        return is_uniform_in(distance_) && is_uniform_in(index_) && std::ranges::all_of(vectors_, is_uniform_in);
    }

private:
    Box in_file(const Box& box) const { return {box.begin + first_, box.end + first_}; }

    bool use_recorded_description(const ListedGrid& grid, const Grid& lattice) {
        if (grid.description.empty()) return false;
        GridDescription description = parse_description(grid.description, list_->file().path().string());
        if (!still_describes(description, grid, lattice)) return false;
        first_ = description.first_index.value_or(Vec3i{0, 0, 0});
        stored_.description = std::move(description);
        return true;
    }

    void describe_from_tree(const ListedGrid& grid, const Grid& lattice) {
        const std::optional<Box> extent = distance_.tree().extent();
        if (!extent) refuse(*list_, fmt::format("grid {} is empty, and so has no placement", quote_name(grid.name)));
        if (largest(extent->end.as<int64_t>() - extent->begin.as<int64_t>()) > max_axis_samples) {
            refuse(*list_, fmt::format("grid {} spans more than {} samples along an axis; crop it",
                                       quote_name(grid.name), max_axis_samples));
        }
        first_ = extent->begin;
        stored_.is_unbounded = true;
        stored_.records_options = false;
        GridDescription& description = stored_.description;
        description.grid = {lattice.position(first_), lattice.voxel_size, extent->size()};
        if (lattice.origin == Vec3d{0, 0, 0}) description.first_index = first_;
        const double band = distance_.tree().background() / largest(lattice.voxel_size);
        if (grid.is_level_set && band > 0 && std::isfinite(band)) description.field.band = band;
    }

    void find_other_fields(const ListedGrid& distance) {
        const auto find = [&](auto& field, std::string_view name, bool& is_held, const auto& has_its_type) {
            field.choose(*list_, find_grid(*list_, [&](const ListedGrid& grid) {
                return grid.name == name && grid.map == distance.map && has_its_type(grid);
            }));
            if (is_held && !field.exists() && stored_.records_options && list_->may_lack_grids()) {
                refuse(*list_, fmt::format("the file is cut short before grid '{}'; write or copy it again", name));
            }
            is_held = field.exists();
        };
        FieldOptions& options = stored_.description.field;
        find(index_, "index", options.with_index, [](const ListedGrid& grid) {
            return grid.type && grid.type->scalar == Scalar::int32 && grid.type->components == 1;
        });
        for (size_t which = 0; which < vectors_.size(); ++which) {
            find(vectors_[which], vector_field_names[which], options.vectors[which],
                 [](const ListedGrid& grid) { return holds_reals(grid, 3); });
        }
    }

    std::unique_ptr<GridList> list_;
    StoredGrid stored_{};
    Vec3i first_{};  ///< The file's index of sample (0, 0, 0).
    Field<float> distance_;
    Field<int32_t> index_;
    ForEachVectorField<Field<Vec3f>> vectors_;
};

}  // namespace

std::unique_ptr<GridReader> make_reader(std::unique_ptr<GridList> list) {
    return std::make_unique<SparseReader>(std::move(list));
}

}  // namespace sdfgrid::sparse

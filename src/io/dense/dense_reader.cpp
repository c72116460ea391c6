#include "io/dense/dense_reader.h"

#include <fmt/format.h>

#include <map>

namespace sdfgrid {
namespace {

namespace fs = std::filesystem;

class DenseReader final : public GridReader {
public:
    DenseReader(StoredGrid stored, std::map<DenseField, ArrayReader> arrays)
        : stored_(std::move(stored)), arrays_(std::move(arrays)) {}

    const StoredGrid& stored() const override { return stored_; }

    void read_distance(const Box& box, std::span<float> values) const override {
        arrays_.at(distance_array).read(box, std::as_writable_bytes(values));
    }

    void read_index(const Box& box, std::span<int32_t> values) const override {
        arrays_.at(index_array).read(box, std::as_writable_bytes(values));
    }

    void read_vectors(VectorField field, const Box& box, std::span<Vec3f> values) const override {
        arrays_.at(array_of(field)).read(box, std::as_writable_bytes(values));
    }

    bool has_z_fastest() const override { return arrays_.at(distance_array).layout().axes.x == z_fastest.x; }

private:
    StoredGrid stored_;
    std::map<DenseField, ArrayReader> arrays_;
};

std::string shape_text(const ArrayLayout& layout) {
    return fmt::format("{} x {} x {}{} {}", layout.dims.x, layout.dims.y, layout.dims.z,
                       layout.components == 1 ? "" : " x 3", layout.type == Scalar::int32 ? "integers" : "floats");
}

void check_suits(DenseField field, const fs::path& path, const ArrayLayout& layout, Vec3i dims) {
    const std::string found = shape_text(layout), wanted = shape_text(layout_of(field, dims, /*half=*/false));
    if (found == wanted) return;
    refuse_input(path, fmt::format("it holds {}, but the grid's {} needs {}", found, dense_field_names[field], wanted));
}

}  // namespace

std::unique_ptr<GridReader> make_dense_reader(const fs::path& path, StoredGrid stored, ArrayReader distance,
                                              const CompanionOpener& open_companion) {
    stored.description.field.half = distance.layout().type == Scalar::float16;
    std::map<DenseField, ArrayReader> arrays;
    arrays.emplace(distance_array, std::move(distance));
    for (const DenseField field : dense_fields(stored.description.field)) {
        const fs::path file = path_of(field, path);
        if (field != distance_array) {
            if (std::error_code unreadable; !fs::exists(file, unreadable)) {
                refuse_input(path, fmt::format("its {} is missing; put {} back, or bake it again",
                                               dense_field_names[field], file.string()));
            }
            arrays.emplace(field, open_companion(field, file));
        }
        check_suits(field, file, arrays.at(field).layout(), stored.description.grid.dims);
        stored.files.insert(stored.files.begin() + (std::ssize(arrays) - 1), file);
    }
    return std::make_unique<DenseReader>(std::move(stored), std::move(arrays));
}

StoredGrid foreign_grid(const fs::path& path, const Grid& grid) {
    for (int axis = 0; axis < 3; ++axis) {
        const double voxel = grid.voxel_size[axis];
        if (!std::isfinite(voxel) || voxel <= 0) {
            refuse_input(path, fmt::format("the voxel size is {}, but must be positive and finite", voxel));
        }
    }
    return {.description = {grid, {.with_index = false}}, .records_options = false};
}

StoredGrid unplaced_grid(Vec3i dims) {
    StoredGrid stored = foreign_grid({}, {{0, 0, 0}, {1, 1, 1}, dims});
    stored.has_placement = false;
    return stored;
}

Vec3i checked_dims(const fs::path& path, Vec3d dims) {
    for (int axis = 0; axis < 3; ++axis) {
        if (dims[axis] >= 1 && dims[axis] <= max_axis_samples && dims[axis] == std::floor(dims[axis])) continue;
        refuse_input(path, fmt::format("an axis has {} samples, but needs a whole number from 1 to {}", dims[axis],
                                       max_axis_samples));
    }
    return dims.as<int32_t>();
}

}  // namespace sdfgrid

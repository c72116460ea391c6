#include "io/dense/companions.h"

#include <fmt/format.h>

namespace sdfgrid {

namespace fs = std::filesystem;

std::vector<DenseField> dense_fields(const FieldOptions& options) {
    std::vector<DenseField> fields{distance_array};
    if (options.with_index) fields.push_back(index_array);
    for (int which = 0; which < std::ssize(options.vectors); ++which) {
        if (options.vectors[which]) fields.push_back(array_of(VectorField{which}));
    }
    return fields;
}

fs::path path_of(DenseField field, const fs::path& grid) {
    if (field == distance_array) return grid;
    return fs::path(grid).replace_extension(fmt::format(".{}{}", dense_field_names[field], grid.extension().string()));
}

std::vector<fs::path> companion_paths(const std::vector<DenseField>& fields, const fs::path& grid) {
    std::vector<fs::path> paths;
    for (const DenseField field : fields) {
        if (field != distance_array) paths.push_back(path_of(field, grid));
    }
    return paths;
}

ArrayLayout layout_of(DenseField field, Vec3i dims, bool half) {
    if (field == distance_array) return {.dims = dims, .type = half ? Scalar::float16 : Scalar::float32};
    if (field == index_array) return {.dims = dims, .type = Scalar::int32};
    return {.dims = dims, .components = 3};
}

}  // namespace sdfgrid

#include <fmt/format.h>

#include "base/error.h"
#include "io/dense/dense_writer.h"
#include "io/dense/nrrd.h"
#include "io/dense/nrrd_header.h"
#include "io/description_json.h"

namespace sdfgrid {
namespace {

namespace fs = std::filesystem;

/// The space is ITK's own, which is the only one whose coordinates it leaves as they are.
std::string header_of(DenseField field, const ArrayLayout& layout, const Grid& grid, std::string_view description) {
    const bool has_vectors = layout.components > 1;
    const auto if_vectors = [&](const char* entry) { return has_vectors ? entry : ""; };
    const Vec3d origin = grid.origin, voxel = grid.voxel_size;
    return fmt::format("NRRD0004\ncontent: {}\ntype: {}\ndimension: {}\nspace: left-posterior-superior\n",
                       dense_field_names[field], layout.type == Scalar::int32 ? "int" : "float", has_vectors ? 4 : 3) +
           fmt::format("sizes: {}{} {} {}\n", if_vectors("3 "), grid.dims.x, grid.dims.y, grid.dims.z) +
           fmt::format("space directions: {}({},0,0) (0,{},0) (0,0,{})\n", if_vectors("none "), voxel.x, voxel.y,
                       voxel.z) +
           fmt::format("kinds: {}domain domain domain\nendian: little\nencoding: raw\n", if_vectors("vector ")) +
           fmt::format("space origin: ({},{},{})\n{}\n", origin.x, origin.y, origin.z,
                       nrrd_description_line(description));
}

/// Empty unless the file is one of ours.
std::string description_in(const fs::path& path) {
    try {
        return NrrdHeader(InputFile(path)).description();
    } catch (const Error&) {
        return {};
    }
}

/// The files beside an older grid that were made together with it.
std::vector<fs::path> old_companions(const fs::path& path) {
    const std::string description = description_in(path);
    if (description.empty()) return {};
    std::vector<fs::path> companions = companion_paths(every_dense_field(), path);
    std::erase_if(companions, [&](const fs::path& file) { return description_in(file) != description; });
    return companions;
}

}  // namespace

std::vector<fs::path> nrrd_companions(const fs::path& path, const FieldOptions& field) {
    std::vector<fs::path> companions = old_companions(path);
    for (const fs::path& file : companion_paths(dense_fields(field), path)) companions.push_back(file);
    return companions;
}

std::unique_ptr<GridWriter> make_nrrd_writer(const fs::path& path, const GridDescription& description, FileSet& files) {
    files.retire_found([path] { return old_companions(path); });
    const std::string text = description_text(description);
    const auto header = [&](DenseField field, const ArrayLayout& layout) {
        return header_of(field, layout, description.grid, text);
    };
    // A file that stands alone is better replaced in one step than removed first, as a marker is.
    const bool is_a_set = !nrrd_companions(path, description.field).empty();
    return make_dense_writer(path, description, files, {.header = header, .distance_marks_set = is_a_set});
}

}  // namespace sdfgrid

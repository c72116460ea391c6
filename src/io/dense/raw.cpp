#include "io/dense/raw.h"

#include <fmt/format.h>

#include "io/dense/dense_reader.h"
#include "io/dense/dense_writer.h"
#include "io/dense/sidecar.h"

namespace sdfgrid {

namespace fs = std::filesystem;

std::unique_ptr<GridWriter> make_raw_writer(const fs::path& path, const GridDescription& description, FileSet& files) {
    auto writer = make_dense_writer(path, description, files, {});
    add_sidecar(path, description, files);
    return writer;
}

std::unique_ptr<GridReader> open_raw(const fs::path& path) {
    InputFile file(path);
    const std::optional<Sidecar> sidecar = read_sidecar(path);
    if (!sidecar) {
        refuse_input(path, fmt::format("a raw grid needs {}, with its origin, voxel_size and dims",
                                       sidecar_path(path).string()));
    }
    const ArrayLayout& distance = sidecar->distance;
    const auto open_companion = [&](DenseField field, const fs::path& companion) {
        ArrayLayout layout = layout_of(field, distance.dims, /*half=*/false);
        layout.axes = distance.axes;
        layout.is_big_endian = distance.is_big_endian;
        return ArrayReader(InputFile(companion), 0, layout);
    };
    return make_dense_reader(path, sidecar->stored, ArrayReader(std::move(file), 0, distance), open_companion);
}

}  // namespace sdfgrid

#include "io/grid_formats.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "io/dense/npy.h"
#include "io/dense/nrrd.h"
#include "io/dense/raw.h"
#include "io/dense/sdf.h"
#include "io/dense/sidecar.h"
#include "io/input_file.h"
#include "io/nvdb_reader.h"
#include "io/nvdb_writer.h"
#include "io/vdb/module.h"
#include "io/vdb_reader.h"
#include "io/vdb_writer.h"

namespace sdfgrid {
namespace {

namespace fs = std::filesystem;

constexpr std::array formats{
    GridFormat{
        .extension = ".vdb",
        .make_writer = make_vdb_writer,
        .open = open_vdb,
        .load_libraries = [] { vdb::openvdb_module(); },
        .is_sparse = true,
        .holds_half = true,
    },
    GridFormat{
        .extension = ".nvdb",
        .make_writer = make_nvdb_writer,
        .open = open_nvdb,
        .is_sparse = true,
    },
    GridFormat{
        .extension = ".raw",
        .make_writer = make_raw_writer,
        .open = open_raw,
        .companions = companions_with_sidecar,
        .holds_half = true,
    },
    GridFormat{
        .extension = ".npy",
        .make_writer = make_npy_writer,
        .open = open_npy,
        .companions = companions_with_sidecar,
        .holds_half = true,
    },
    GridFormat{.extension = ".nrrd", .make_writer = make_nrrd_writer, .open = open_nrrd, .companions = nrrd_companions},
    GridFormat{.extension = ".nhdr", .open = open_nrrd},
    GridFormat{
        .extension = ".sdf",
        .make_writer = make_sdf_writer,
        .open = open_sdf,
        .check_voxel_size = check_sdf_voxel_size,
        .holds_one_field = true,
    },
};

const GridFormat* find_format(const fs::path& path) {
    const auto* found = std::ranges::find(formats, extension_of(path), &GridFormat::extension);
    return found == formats.end() ? nullptr : found;
}

/// Such as ".vdb, .raw or .npy".
template <class Test>
std::string extensions_where(const Test& test) {
    std::vector<std::string_view> names;
    for (const GridFormat& format : formats) {
        if (test(format)) names.emplace_back(format.extension);
    }
    return any_one_of(names);
}

bool is_writable(const GridFormat& format) { return format.make_writer != nullptr; }
bool holds_fields(const GridFormat& format) { return is_writable(format) && !format.holds_one_field; }

std::unique_ptr<GridReader> with_finite_positions(std::unique_ptr<GridReader> reader, const fs::path& path) {
    const Grid& grid = reader->stored().description.grid;
    for (int axis = 0; axis < 3; ++axis) {
        if (!std::isfinite(grid.position(grid.dims)[axis])) refuse_input(path, "the samples' positions are not finite");
    }
    return reader;
}

}  // namespace

const GridFormat& output_format(const fs::path& path) {
    if (const GridFormat* format = find_format(path); format != nullptr && is_writable(*format)) return *format;
    throw Error(Fault::usage, fmt::format("{}: unknown output format; end the name in {}", path.string(),
                                          extensions_where(is_writable)));
}

std::vector<std::string_view> output_format_names() {
    std::vector<std::string_view> names;
    for (const GridFormat& format : formats) {
        if (is_writable(format)) names.push_back(format.extension.substr(1));
    }
    return names;
}

void check_formats_hold(const std::vector<fs::path>& paths, const FieldOptions& field) {
    bool has_room_for_fields = paths.empty();
    for (const fs::path& path : paths) {
        const GridFormat& format = output_format(path);
        has_room_for_fields |= holds_fields(format);
        if (field.half && !format.holds_half) {
            throw Error(Fault::usage,
                        fmt::format("{}: this format has no 16-bit distances; drop --half, or write {}", path.string(),
                                    extensions_where([](const GridFormat& other) { return other.holds_half; })));
        }
    }
    const bool wants_vectors = field.vectors != ForEachVectorField<bool>{};
    if (!has_room_for_fields && (wants_vectors || field.index_by != IndexKind::face)) {
        throw Error(Fault::usage,
                    fmt::format("{}: this format holds only distances; drop {}, or also write {}", paths[0].string(),
                                wants_vectors ? "--field" : "--index", extensions_where(holds_fields)));
    }
}

std::unique_ptr<GridReader> open_grid(const fs::path& path) {
    const GridFormat* format = find_format(path);
    if (format != nullptr && format->open != nullptr) return with_finite_positions(format->open(path), path);
    throw Error(Fault::input,
                fmt::format("{}: unknown grid format; the name must end in {}", path.string(), grid_extensions()));
}

bool has_grid_extension(const fs::path& path) { return find_format(path) != nullptr; }

std::string grid_extensions() {
    return extensions_where([](const GridFormat& format) { return format.open != nullptr; });
}

}  // namespace sdfgrid

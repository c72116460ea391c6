#pragma once

#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "base/file_set.h"
#include "io/grid_reader.h"
#include "io/grid_writer.h"

namespace sdfgrid {

/// One row of the table of grid formats.
struct GridFormat {
    using Path = std::filesystem::path;

    std::string_view extension;
    /// Refuses a placement that the format cannot hold. Null if the format is only read.
    std::unique_ptr<GridWriter> (*make_writer)(const Path&, const GridDescription&, FileSet&) = nullptr;
    std::unique_ptr<GridReader> (*open)(const Path&) = nullptr;
    /// The other files that writing replaces or removes. Null if there never are any.
    std::vector<Path> (*companions)(const Path&, const FieldOptions&) = nullptr;
    /// Refuses a voxel size that the format cannot hold. Null if it holds any.
    void (*check_voxel_size)(const Path&, Vec3d) = nullptr;
    /// Loads the libraries that the writer needs, which it would otherwise do late. Null if there are none.
    void (*load_libraries)() = nullptr;
    bool is_sparse = false;        ///< Its writer takes sparse chunks. The others get them expanded.
    bool holds_half = false;       ///< It has 16-bit distances.
    bool holds_one_field = false;  ///< It has no room for anything but distances.
};

/// The format that the extension names, in any letter case. Throws an Error with Fault::usage if there is none.
const GridFormat& output_format(const std::filesystem::path& path);

/// The extensions of the formats that can be written, without their dots.
std::vector<std::string_view> output_format_names();

/// Refuses unknown formats, and options that the formats of these outputs cannot hold.
void check_formats_hold(const std::vector<std::filesystem::path>& paths, const FieldOptions& field);

}  // namespace sdfgrid

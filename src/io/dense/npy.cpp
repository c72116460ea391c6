#include "io/dense/npy.h"

#include <fmt/format.h>

#include <cstring>

#include "io/dense/dense_reader.h"
#include "io/dense/dense_writer.h"
#include "io/dense/header_text.h"
#include "io/dense/sidecar.h"

namespace sdfgrid {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view magic = "\x93NUMPY";

/// In the order of Scalar.
constexpr std::array<std::string_view, 4> type_codes{"f2", "f4", "f8", "i4"};

/// Format 1.0: the magic, the version, the length of the rest in two bytes, and a Python dictionary.
std::string header_of(DenseField /*field*/, const ArrayLayout& layout) {
    constexpr size_t header_bytes = 128, text_bytes = header_bytes - magic.size() - 4;
    const std::string text = fmt::format("{{'descr': '<{}', 'fortran_order': True, 'shape': ({}, {}, {}{}), }}",
                                         type_codes[static_cast<size_t>(layout.type)], layout.dims.x, layout.dims.y,
                                         layout.dims.z, layout.components == 1 ? "" : ", 3");
    return fmt::format("{}\x01{}{}{}{:<{}}\n", magic, '\0', char{text_bytes}, '\0', text, text_bytes - 1);
}

/// The dictionary's text from the value of a key onwards.
std::string_view value_of(std::string_view key, std::string_view dictionary, const fs::path& path) {
    for (const char quote : {'\'', '"'}) {
        const size_t colon = dictionary.find(':', dictionary.find(fmt::format("{0}{1}{0}", quote, key)));
        if (colon != std::string_view::npos) return trimmed(dictionary.substr(colon + 1));
    }
    refuse_input(path, fmt::format("the header lacks '{}'", key));
}

void read_type(std::string_view value, ArrayLayout& layout, const fs::path& path) {
    const std::vector<std::string_view> words = split(value, "'\"");
    const std::string_view code = words.empty() ? "" : words[0];
    for (size_t type = 0; type < type_codes.size(); ++type) {
        if (code.size() != 3 || (code[0] != '<' && code[0] != '>') || !code.ends_with(type_codes[type])) continue;
        layout.type = static_cast<Scalar>(type);
        layout.is_big_endian = code[0] == '>';
        return;
    }
    refuse_input(path, fmt::format("the type {} is not supported; save float16, float32 or float64",
                                   value.starts_with('[') ? "of records" : quote_field(code)));
}

void read_shape(std::string_view value, ArrayLayout& layout, const fs::path& path) {
    const size_t end = value.find(')');
    if (!value.starts_with('(') || end == std::string_view::npos) refuse_input(path, "the shape is not a tuple");
    // Python 2 put an L after long integers.
    const std::vector<double> shape = numbers_in(split(value.substr(1, end - 1), ", L"), path, "shape");
    const bool has_vectors = shape.size() == 4 && shape[3] == 3;
    if (shape.size() != 3 && !has_vectors) {
        refuse_input(path, fmt::format("the array has {} axes, but a grid has 3; reshape it", shape.size()));
    }
    layout.dims = checked_dims(path, {shape[0], shape[1], shape[2]});
    layout.components = has_vectors ? 3 : 1;
}

ArrayLayout layout_from(std::string_view dictionary, const fs::path& path) {
    ArrayLayout layout{};
    read_type(value_of("descr", dictionary, path), layout, path);
    read_shape(value_of("shape", dictionary, path), layout, path);
    const std::string_view order = value_of("fortran_order", dictionary, path);
    const bool is_fortran = order.starts_with("True");
    if (!is_fortran && !order.starts_with("False")) refuse_input(path, "fortran_order is neither True nor False");
    layout.axes = is_fortran ? x_fastest : z_fastest;
    layout.is_planar = is_fortran && layout.components > 1;
    return layout;
}

ArrayReader open_array(const fs::path& path) {
    InputFile file(path);
    std::array<uint8_t, magic.size() + 6> lead{};
    if (file.text_at(0, magic.size()) != magic) refuse_input(path, "this is not a file that numpy.save wrote");
    file.read_at(0, std::as_writable_bytes(std::span(lead)));
    const int version = lead[magic.size()];
    if (version < 1 || version > 3) refuse_input(path, fmt::format("NPY version {} is not supported", version));

    const size_t length_at = magic.size() + 2, length_bytes = version == 1 ? 2 : 4;
    uint32_t length = 0;
    std::memcpy(&length, &lead[length_at], length_bytes);
    const auto text_at = static_cast<int64_t>(length_at + length_bytes);
    if (text_at + length > file.size()) refuse_input(path, "the file is cut short, in its header");
    const ArrayLayout layout = layout_from(file.text_at(text_at, std::min<int64_t>(length, longest_header)), path);
    return {std::move(file), text_at + length, layout};
}

}  // namespace

std::unique_ptr<GridWriter> make_npy_writer(const fs::path& path, const GridDescription& description, FileSet& files) {
    auto writer = make_dense_writer(path, description, files, {.header = header_of, .has_planar_vectors = true});
    add_sidecar(path, description, files);
    return writer;
}

std::unique_ptr<GridReader> open_npy(const fs::path& path) {
    ArrayReader distance = open_array(path);
    const std::optional<Sidecar> sidecar = read_sidecar(path);
    StoredGrid stored = sidecar ? sidecar->stored : unplaced_grid(distance.layout().dims);
    return make_dense_reader(path, std::move(stored), std::move(distance),
                             [](DenseField, const fs::path& companion) { return open_array(companion); });
}

}  // namespace sdfgrid

#include "mesh/read_ply.h"

#include <fmt/format.h>

#include "mesh/record_layout.h"
#include "mesh/text_lines.h"

namespace sdfgrid {
namespace {

using Role = RecordProperty::Role;

/// The two names of each ValueType.
constexpr std::string_view type_names[][2] = {
    {"int8", "char"},   {"uint8", "uchar"}, {"int16", "short"},   {"uint16", "ushort"}, {"int32", "int"},
    {"uint32", "uint"}, {"int64", "int64"}, {"uint64", "uint64"}, {"float32", "float"}, {"float64", "double"},
};

std::optional<ValueType> find_type(std::string_view name) {
    for (size_t type = 0; type < std::size(type_names); ++type) {
        if (is_word(name, type_names[type][0]) || is_word(name, type_names[type][1])) return ValueType(type);
    }
    return std::nullopt;
}

Role role_of(const RecordElement& element, std::string_view name, bool is_list) {
    if (element.is_vertex && !is_list) {
        if (is_word(name, "x")) return Role::x;
        if (is_word(name, "y")) return Role::y;
        if (is_word(name, "z")) return Role::z;
    }
    if (is_list && (is_word(name, "vertex_indices") || is_word(name, "vertex_index"))) {
        if (is_word(element.name, "face")) return Role::polygon;
        if (is_word(element.name, "tristrips")) return Role::strips;
    }
    return Role::unused;
}

class PlyReader {
public:
    explicit PlyReader(const MeshInput& input) : input_(input), lines_(header_room(input), 0) {}

    MeshCounts declared_counts() {
        read_header();
        return layout_.declared_counts();
    }

    Mesh read() {
        read_header();
        std::erase_if(layout_.elements, [](const RecordElement& element) { return element.count == 0; });
        check_elements();
        std::erase_if(layout_.elements, [](const RecordElement& element) { return element.properties.empty(); });
        if (is_word(format_, "ascii")) return read_text_records(input_, layout_);
        if (is_word(format_, "binary_little_endian")) return read_binary_records(input_, layout_, std::endian::little);
        if (is_word(format_, "binary_big_endian")) return read_binary_records(input_, layout_, std::endian::big);
        input_.fail(fmt::format("the header's format is {}; expected ascii, binary_little_endian or binary_big_endian",
                                quote_field(format_)));
    }

private:
    FilePlace place() const { return {lines_.line()}; }

    void read_header() {
        std::string_view line;
        if (!lines_.next(line) || !is_word(line, "ply")) {
            input_.fail(place(), "a PLY file starts with 'ply', not {}", line);
        }
        const bool ends_lines_with_return = lines_.rest().data()[-1] == '\r';
        while (lines_.next(line) && !is_word(line, "end_header") && !lines_.ended_mid_line()) read_line(line);
        if (!is_word(line, "end_header")) input_.fail(place(), "the header has no 'end_header'; the file is cut short");

        const std::string_view file = input_.file.bytes();
        auto start = static_cast<size_t>(lines_.rest().data() - file.data());
        // After a header whose lines end in CR alone, an LF is the first byte of the data.
        if (ends_lines_with_return && !is_word(format_, "ascii") && file.substr(0, start).ends_with("\r\n")) --start;
        layout_.body = file.substr(start);
        layout_.header_lines = lines_.line();
    }

    void read_line(std::string_view line) {
        const std::string_view keyword = take_field(line);
        if (is_word(keyword, "format")) {
            format_ = take_field(line);
        } else if (is_word(keyword, "element")) {
            read_element(line);
        } else if (is_word(keyword, "property")) {
            read_property(line);
        } else if (!is_word(keyword, "comment") && !is_word(keyword, "obj_info") && !layout_.elements.empty()) {
            // Some exporters put bare remarks at the top. Further down, this could be a damaged property.
            input_.fail(place(), "expected 'element', 'property' or 'end_header', but found {}", keyword);
        }
    }

    void read_element(std::string_view line) {
        const std::string_view name = take_field(line);
        const std::optional<int64_t> count = parse_count(trim(line));
        if (!count) input_.fail(place(), "{} is not a count of records", trim(line));
        layout_.elements.push_back({std::string(name), *count, {}, is_word(name, "vertex")});
    }

    ValueType type_named(std::string_view name) const {
        if (const std::optional<ValueType> type = find_type(name)) return *type;
        input_.fail(place(), "{} is not a type of PLY", name);
    }

    void read_property(std::string_view line) {
        if (layout_.elements.empty()) input_.fail(place(), "a property comes before any element");
        RecordProperty property{Role::unused};
        std::string_view type = take_field(line);
        if (is_word(type, "list")) {
            property.length_type = type_named(take_field(line));
            type = take_field(line);
        }
        std::string_view name = take_field(line);
        // Some examples in Greg Turk's description of the format have the name first.
        if (!property.length_type && !find_type(type) && find_type(name)) std::swap(type, name);
        property.type = type_named(type);
        property.role = role_of(layout_.elements.back(), name, property.length_type.has_value());
        layout_.elements.back().properties.push_back(property);
    }

    void check_elements() const {
        if (std::ranges::count(layout_.elements, true, &RecordElement::is_vertex) > 1) {
            input_.fail("the header has more than one 'vertex' element");
        }
        for (const RecordElement& element : layout_.elements) {
            const auto has_one = [&](Role role) {
                return std::ranges::count(element.properties, role, &RecordProperty::role) == 1;
            };
            if (element.is_vertex && !(has_one(Role::x) && has_one(Role::y) && has_one(Role::z))) {
                input_.fail("the 'vertex' element needs the properties x, y and z, once each");
            }
            const bool is_surface = is_word(element.name, "face") || is_word(element.name, "tristrips");
            if (is_surface && !has_one(Role::polygon) && !has_one(Role::strips)) {
                input_.fail(fmt::format("the '{}' element needs one list named vertex_indices", element.name));
            }
        }
    }

    const MeshInput& input_;
    TextLines lines_;
    std::string_view format_;
    RecordLayout layout_;
};

}  // namespace

Mesh read_ply(const MeshInput& input) { return PlyReader(input).read(); }

MeshCounts declared_in_ply(const MeshInput& input) { return PlyReader(input).declared_counts(); }

}  // namespace sdfgrid

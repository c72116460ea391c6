#include "mesh/read_stl.h"

#include <fmt/format.h>

#include "mesh/binary_fields.h"
#include "mesh/read_stl_text.h"

namespace sdfgrid {
namespace {

/// In bytes. The header ends with the count. A record is a normal, three corners and two spare bytes.
constexpr size_t header_size = 84, record_size = 50, point_size = 12;

size_t declared_triangles(std::string_view bytes) {
    return load_value<uint32_t>(bytes.data() + header_size - sizeof(uint32_t), std::endian::little);
}

/// A binary header may begin with "solid" too, and the name of a text's solid may be padded with zeros.
bool is_text(std::string_view bytes) {
    if (bytes.size() >= header_size && bytes.size() == header_size + record_size * declared_triangles(bytes)) {
        return false;
    }
    const std::string_view start = bytes.substr(0, 1024);
    return start.find('\0') == std::string_view::npos || start.find("outer loop") != std::string_view::npos;
}

std::string_view binary_records(const MeshInput& input) {
    const std::string_view bytes = input.file.bytes();
    const FilePlace end = input.place_of(bytes.data() + bytes.size());
    if (bytes.size() < header_size) input.fail(end, "the file ends within the header of a binary STL; it is cut short");
    const std::string_view body = bytes.substr(header_size);
    const size_t count = declared_triangles(bytes);
    if (count > body.size() / record_size) {
        input.fail(end, fmt::format("the file ends after {} of the {} triangles that it declares; it is cut short",
                                    body.size() / record_size, count));
    }
    const std::string_view tail = body.substr(count * record_size);
    if (tail.size() >= record_size && !is_padding(tail)) {
        input.fail(input.place_of(tail.data()),
                   fmt::format("{} bytes of data follow the {} triangles that the file declares; export it again",
                               tail.size(), count));
    }
    return body.substr(0, count * record_size);
}

MeshCounts counts_in(size_t bytes) {
    const auto triangles = static_cast<int64_t>(bytes / record_size);
    return {.vertices = 3 * triangles, .triangles = triangles};
}

void parse_records(const MeshInput& input, std::string_view records, MeshPart& part) {
    for (size_t record = 0; record < records.size(); record += record_size) {
        const auto first = static_cast<int32_t>(part.vertices_so_far());
        for (size_t corner = 1; corner <= 3; ++corner) {
            const char* const point = records.data() + record + corner * point_size;
            const auto coordinate = [&](size_t axis) {
                return double{load_value<float>(point + axis * sizeof(float), std::endian::little)};
            };
            part.add_vertex({coordinate(0), coordinate(1), coordinate(2)}, input.place_of(point));
        }
        part.add_triangle(first, first + 1, first + 2);
    }
}

}  // namespace

MeshCounts declared_in_stl(const MeshInput& input) {
    const std::string_view bytes = input.file.bytes();
    if (bytes.size() < header_size || is_text(bytes)) return {};
    return counts_in(record_size * declared_triangles(bytes));
}

Mesh read_stl(const MeshInput& input) {
    if (is_text(input.file.bytes())) return read_stl_text(input);
    const std::string_view records = binary_records(input);
    const size_t block_size = block_size_for(records) / record_size * record_size;
    std::vector<FileBlock> blocks;
    for (size_t begin = 0; begin < records.size(); begin += block_size) {
        blocks.push_back({records.substr(begin, block_size), counts_in(begin)});
    }
    return parse_blocks(input, blocks, counts_in(records.size()),
                        [&](const FileBlock& block, MeshPart& part) { parse_records(input, block.bytes, part); });
}

}  // namespace sdfgrid

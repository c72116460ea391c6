#include "mesh/record_layout.h"

#include <fmt/format.h>

#include <algorithm>

#include "mesh/text_lines.h"

namespace sdfgrid {

std::string RecordElement::cut_short_after(int64_t found) const {
    return fmt::format("the file ends after {} of the {} {} records that it declares; it is cut short", found, count,
                       quote_field(name));
}

MeshCounts RecordLayout::declared_counts() const {
    MeshCounts counts;
    for (const RecordElement& element : elements) {
        if (element.is_vertex) counts.vertices = std::max(counts.vertices, element.count);
        if (std::ranges::count(element.properties, RecordProperty::Role::polygon, &RecordProperty::role) > 0) {
            counts.triangles = std::max(counts.triangles, element.count);
        }
    }
    return counts;
}

std::string_view header_room(const MeshInput& input) {
    constexpr size_t longest_header = size_t{1} << 20;
    // Binary data may hold no line end, so the search for one is bounded too.
    const std::string_view start = input.file.bytes().substr(0, 2 * longest_header);
    return start.substr(0, after_line(start, longest_header));
}

}  // namespace sdfgrid

#pragma once

#include <fmt/format.h>

#include "mesh/record_layout.h"

/// What a record means, whether its `Values` come from text or from bytes. They offer:
///   take(type), coordinate(type, part)   the next value, as a double
///   skip(type, count)                    passes over values, and fails if there are fewer
///   place(), fail(cause)                 for errors
namespace sdfgrid {

/// Whether a value is a whole number from 0 up to, but without, `end`.
inline bool is_whole_below(double value, int64_t end) {
    return value >= 0 && value < static_cast<double>(end) && static_cast<double>(static_cast<int64_t>(value)) == value;
}

template <class Values>
int64_t take_length(const RecordProperty& property, Values& values) {
    if (!property.length_type) return 1;
    const double length = values.take(*property.length_type);
    if (!is_whole_below(length, int64_t{1} << 32)) values.fail(fmt::format("{} is not the length of a list", length));
    return static_cast<int64_t>(length);
}

template <class Values>
[[noreturn]] void refuse_index(double index, int64_t vertices, const Values& values) {
    values.fail(
        fmt::format("vertex index {} is out of range: the file has {} vertices, counted from 0", index, vertices));
}

template <class Values>
int32_t vertex_at(double index, const MeshPart& part, const Values& values) {
    if (!is_whole_below(index, part.vertices_in_file())) refuse_index(index, part.vertices_in_file(), values);
    return static_cast<int32_t>(index);
}

/// Calls add(a, b, c) for each triangle of a list of strips, which -1 separates. A triangle that repeats a vertex only
/// joins two strips, and is left out.
template <class Values, class Add>
void walk_strips(ValueType type, int64_t length, Values& values, const Add& add) {
    double a = 0, b = 0;
    for (int64_t i = 0, run = 0; i < length; ++i) {
        const double c = values.take(type);
        run = c == -1 ? 0 : run + 1;
        if (run >= 3 && a != b && b != c && c != a) add(run % 2 == 1 ? a : b, run % 2 == 1 ? b : a, c);
        a = b;
        b = c;
    }
}

/// Passes over a record, and returns how many triangles it has.
template <class Values>
int64_t count_record(const RecordElement& element, Values& values) {
    int64_t triangles = 0;
    for (const RecordProperty& property : element.properties) {
        const int64_t length = take_length(property, values);
        if (property.role == RecordProperty::Role::strips) {
            walk_strips(property.type, length, values, [&](double, double, double) { ++triangles; });
            continue;
        }
        values.skip(property.type, length);
        if (property.role == RecordProperty::Role::polygon) triangles += std::max<int64_t>(length - 2, 0);
    }
    return triangles;
}

template <class Values>
void parse_record(const RecordElement& element, Values& values, MeshPart& part) {
    using Role = RecordProperty::Role;
    const FilePlace place = values.place();
    std::array<double, 3> point{};
    for (const RecordProperty& property : element.properties) {
        if (property.role <= Role::z) {
            point[static_cast<size_t>(property.role)] = values.coordinate(property.type, part);
            continue;
        }
        const int64_t length = take_length(property, values);
        if (property.role == Role::polygon) {
            for (int64_t i = 0; i < length; ++i) part.add_corner(vertex_at(values.take(property.type), part, values));
            part.end_face(place);
        } else if (property.role == Role::strips) {
            walk_strips(property.type, length, values, [&](double a, double b, double c) {
                for (const double index : {a, b, c}) part.add_corner(vertex_at(index, part, values));
                part.end_face(place);
            });
        } else {
            values.skip(property.type, length);
        }
    }
    if (element.is_vertex) part.add_vertex({point[0], point[1], point[2]}, place);
}

/// Finds the element of each record, for records that never go back.
class ElementFinder {
public:
    explicit ElementFinder(const RecordLayout& layout) : elements_(layout.elements) {}

    /// The record is counted from 0 in the whole body. Returns null past the last.
    const RecordElement* find(int64_t record) {
        while (!elements_.empty() && record - first_ >= elements_.front().count) {
            first_ += elements_.front().count;
            elements_ = elements_.subspan(1);
        }
        return elements_.empty() ? nullptr : elements_.data();
    }

    /// The first record of the element last found.
    int64_t first() const { return first_; }

private:
    std::span<const RecordElement> elements_;
    int64_t first_ = 0;
};

}  // namespace sdfgrid

#pragma once

#include <fmt/format.h>

#include <string_view>

#include "geom/vec.h"

namespace sdfgrid {

constexpr std::string_view axis_names = "xyz";

}  // namespace sdfgrid

/// Prints "1,2,3", as the options take it. A specification such as {:.6g} applies to each component.
template <class T>
struct fmt::formatter<sdfgrid::Vec3<T>> : fmt::formatter<T> {
    template <class Context>
    auto format(const sdfgrid::Vec3<T>& value, Context& context) const {
        for (int axis = 0; axis < 3; ++axis) {
            if (axis > 0) context.advance_to(fmt::format_to(context.out(), ","));
            context.advance_to(fmt::formatter<T>::format(value[axis], context));
        }
        return context.out();
    }
};

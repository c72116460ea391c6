#pragma once

#include <fmt/format.h>

#include "base/error.h"

namespace sdfgrid::scenes {

/// Gives up on the scene. The parent process puts the file's name in front.
template <class... Values>
[[noreturn]] void refuse(fmt::format_string<Values...> cause, Values&&... values) {
    throw Error(Fault::input, fmt::format(cause, std::forward<Values>(values)...));
}

}  // namespace sdfgrid::scenes

#pragma once

#include <cerrno>
#include <filesystem>
#include <string_view>
#include <system_error>

#include "base/error.h"

namespace sdfgrid {

/// Throws the Error for an input that is missing or malformed.
[[noreturn]] inline void refuse_input(const std::filesystem::path& path, std::string_view cause) {
    throw Error(Fault::input, path.string().append(": ").append(cause));
}

/// The same for one that the system would not hand over. A lack of memory is no fault of the input.
[[noreturn]] inline void fail_to_read(const std::filesystem::path& path,
                                      std::error_code cause = {errno, std::generic_category()}) {
    throw Error(cause == std::errc::not_enough_memory ? Fault::system : Fault::input,
                path.string()
                    .append(": cannot read: ")
                    .append(cause == std::errc::not_supported ? "not a regular file" : cause.message()));
}

}  // namespace sdfgrid

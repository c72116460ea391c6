#pragma once

#include <string_view>

namespace sdfgrid::cli {

/// Makes a closed pipe or a limit on file size fail a write, and a mesh that shrinks fail its read, where they would
/// kill the process. Has the signals that ask for an end, and an exception that nothing catches, remove the temporary
/// files first. Keeps files off the numbers of closed standard streams.
void set_up_process();

/// Prints why the process ends. Of several threads that fail together, only the first is heard.
void report_fatal_error(std::string_view message);

}  // namespace sdfgrid::cli

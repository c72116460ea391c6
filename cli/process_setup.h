#pragma once

namespace sdfgrid::cli {

/// Makes a closed pipe or a limit on file size fail a write, and a mesh that shrinks fail its read, where they would
/// kill the process. Has the signals that ask for an end remove the temporary files first. Keeps files off the numbers
/// of closed standard streams.
void set_up_process();

}  // namespace sdfgrid::cli

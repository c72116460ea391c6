#pragma once

#include <functional>
#include <optional>

#include "command.h"

namespace sdfgrid::cli {

/// --threads, which fills in its argument.
Option threads_option(std::optional<int>& threads);

/// Calls `work` with the parallel loops inside it held to the chosen number of threads, or else to the process's
/// affinity and processor quota. Either is lowered to what limits on mapped memory and on tasks have room for.
void run_on_threads(std::optional<int> threads, const std::function<void()>& work);

}  // namespace sdfgrid::cli

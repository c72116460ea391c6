#pragma once

#include <optional>
#include <vector>

#include "bake/run_options.h"
#include "command.h"

namespace sdfgrid::cli {

/// How a command runs and reports. None of it changes a byte of the files.
struct RunSettings {
    RunOptions run;                                     ///< Its device is the first that was named.
    std::vector<DeviceChoice> devices{DeviceChoice{}};  ///< All that --device names.
    std::optional<int> threads;                         ///< Empty for all that the process may use.
    bool json = false;
    bool quiet = false;
};

/// The options that fill in `settings`, which must outlive them.
OptionGroup running_options(RunSettings& settings);

/// Those of them that a command has if it bakes nothing: --threads, --json and --quiet.
OptionGroup host_running_options(RunSettings& settings);

}  // namespace sdfgrid::cli

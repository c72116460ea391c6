#include "run_settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/process_limits.h"
#include "threads.h"
#include "values.h"

namespace sdfgrid::cli {
namespace {

/// The rest of the memory is for the mesh, and for what the writers hold.
int64_t default_max_memory() {
    return static_cast<int64_t>(std::clamp(process_limits().memory / 4, static_cast<double>(least_max_memory),
                                           static_cast<double>(RunOptions{}.max_memory)));
}

void take_devices(RunSettings& settings, const std::string& text) {
    settings.devices = parse_devices(text);
    settings.run.device = settings.devices.front();
}

int64_t parse_max_memory(const std::string& text) {
    const int64_t bytes = parse_bytes(text);
    if (bytes < least_max_memory) {
        throw Error(Fault::usage, fmt::format("must be at least {}M, not {}", least_max_memory >> 20, text));
    }
    return bytes;
}

double parse_max_launch_ms(const std::string& text) {
    const auto milliseconds = parse_number<double>(text);
    if (!std::isfinite(milliseconds) || milliseconds < least_max_launch_ms) {
        throw Error(Fault::usage, fmt::format("must be finite and at least {}, not {}", least_max_launch_ms, text));
    }
    return milliseconds;
}

Option json_flag(RunSettings& settings) {
    return flag("--json", "Print one JSON object in place of the summary", settings.json);
}

Option quiet_flag(RunSettings& settings) { return flag("--quiet", "No progress bar or summary", settings.quiet); }

}  // namespace

OptionGroup running_options(RunSettings& settings) {
    const RunOptions defaults;
    settings.run.max_memory = default_max_memory();
    return {"Running",
            {
                offering(std::array{"auto", "cpu", "cuda"},
                         {"--device", "DEVICE", "auto (default: whichever finishes first), cpu, cuda or cuda:K[,K...]",
                          [&](const std::string& text) { take_devices(settings, text); }}),
                threads_option(settings.threads),
                {"--max-memory", "SIZE",
                 fmt::format("Working memory on host and device (default {}G, or a quarter of all if less)",
                             defaults.max_memory >> 30),
                 [&](const std::string& text) { settings.run.max_memory = parse_max_memory(text); }},
                {"--max-launch-ms", "MS", fmt::format("No GPU launch runs longer (default {})", defaults.max_launch_ms),
                 [&](const std::string& text) { settings.run.max_launch_ms = parse_max_launch_ms(text); }},
                flag("--exhaustive", "Test every triangle at every sample: same bytes, far slower",
                     settings.run.exhaustive),
                json_flag(settings),
                quiet_flag(settings),
            }};
}

OptionGroup host_running_options(RunSettings& settings) {
    return {"Running", {threads_option(settings.threads), json_flag(settings), quiet_flag(settings)}};
}

}  // namespace sdfgrid::cli

#include <fmt/format.h>

#include <memory>

#include "bake/devices.h"
#include "base/json.h"
#include "command.h"
#include "console.h"
#include "threads.h"

namespace sdfgrid::cli {
namespace {

std::string device_name(const GpuFacts& gpu) { return fmt::format("cuda:{}", gpu.ordinal); }

std::string compute_capability(const GpuFacts& gpu) {
    return fmt::format("{}.{}", gpu.compute_capability / 10, gpu.compute_capability % 10);
}

std::string as_text(const CpuFacts& cpu, const GpuSurvey& survey) {
    std::string text = fmt::format("cpu     {} thread{}, {}\n", cpu.threads, cpu.threads == 1 ? "" : "s", cpu.simd);
    for (const GpuFacts& gpu : survey.gpus) {
        text += fmt::format("{:7} {}, compute capability {}, {:.1f} GiB{}\n", device_name(gpu), gpu.name,
                            compute_capability(gpu), static_cast<double>(gpu.memory_bytes) / 0x1p30,
                            gpu.has_watchdog ? ", with a watchdog" : "");
    }
    if (survey.gpus.empty()) text += fmt::format("cuda    none: {}\n", survey.why_none);
    return text;
}

std::string as_json(const CpuFacts& cpu, const GpuSurvey& survey) {
    Json object{{"cpu", {{"threads", cpu.threads}, {"simd", cpu.simd}}}, {"gpus", Json::array()}};
    for (const GpuFacts& gpu : survey.gpus) {
        object["gpus"].push_back({{"device", device_name(gpu)},
                                  {"name", gpu.name},
                                  {"compute_capability", compute_capability(gpu)},
                                  {"memory_bytes", gpu.memory_bytes},
                                  {"watchdog", gpu.has_watchdog}});
    }
    if (survey.gpus.empty()) object["why_no_gpu"] = survey.why_none;
    return json_text(object) + "\n";
}

}  // namespace

Command devices_command() {
    const auto json = std::make_shared<bool>(false);
    return {"devices",
            "List the processors that a bake can run on",
            {{"Options", {flag("--json", "Print one JSON object", *json)}}},
            "  sdfgrid devices\n"
            "  sdfgrid devices --json",
            [json] {
                run_on_threads({}, [&] { print((*json ? as_json : as_text)(survey_cpu(), survey_gpus())); });
                return 0;
            }};
}

}  // namespace sdfgrid::cli

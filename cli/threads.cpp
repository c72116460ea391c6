#include "threads.h"

#include <fmt/format.h>
#include <malloc.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "base/error.h"
#include "base/process_limits.h"
#include "values.h"

namespace sdfgrid::cli {
namespace {

/// Idle workers spin, so far more of them than cores would starve the busy ones.
constexpr int max_threads_per_core = 8;

/// Of a limit on mapped memory, what each thread and each of malloc's arenas needs. A thread's stack and TBB's caches
/// then take under a quarter of it. An arena reserves 64 MiB, however little it holds.
constexpr double mapped_bytes_per_thread = 64 << 20, mapped_bytes_per_arena = 1 << 30;

/// Each thread of a batch may run a scene reader. The spare tasks are for the threads of OpenVDB and CUDA.
constexpr double tasks_per_thread = 2, spare_tasks = 8;

/// `count`, or else as many as `room` has, but at least one.
int held_to(int count, double room) { return static_cast<int>(std::clamp<double>(room, 1, count)); }

int parse_threads(const std::string& text) {
    const auto threads = parse_number<int32_t>(text);
    if (threads < 1) throw Error(Fault::usage, fmt::format("must be at least 1, not {}", text));
    return std::min(threads, max_threads_per_core * tbb::info::default_concurrency());
}

}  // namespace

Option threads_option(std::optional<int>& threads) {
    return {"--threads", "T", "Host threads (default: all that the process may use)",
            [&](const std::string& text) { threads = parse_threads(text); }};
}

void run_on_threads(std::optional<int> threads, const std::function<void()>& work) {
    const ProcessLimits& limits = process_limits();
    const int cores = tbb::info::default_concurrency();  // This follows the affinity mask, but no quota.
    const double room =
        std::min(limits.mapped_bytes / mapped_bytes_per_thread, (limits.new_tasks - spare_tasks) / tasks_per_thread);
    const int count = held_to(threads.value_or(held_to(cores, std::ceil(limits.cores))), room);
    if (std::isfinite(limits.mapped_bytes)) {
        mallopt(M_ARENA_MAX, held_to(count, limits.mapped_bytes / mapped_bytes_per_arena));
    }
    if (count == cores) return work();
    // The control sizes TBB's pool of workers, and the arena lets the work use more of them than there are cores.
    const tbb::global_control pool(tbb::global_control::max_allowed_parallelism, count);
    tbb::task_arena(count).execute(work);
}

}  // namespace sdfgrid::cli

#pragma once

#include <cmath>
#include <filesystem>

namespace sdfgrid {

/// What a container, a job scheduler or `ulimit` allows a process. Each is infinite where nothing limits it.
struct ProcessLimits {
    double cores = INFINITY;         ///< The processor quota: seconds of work in each second.
    double memory = INFINITY;        ///< Bytes in use.
    double mapped_bytes = INFINITY;  ///< Bytes mapped, used or not. Every thread's stack counts in full.
    double new_tasks = INFINITY;     ///< The threads and processes that may yet be started.
};

/// The tightest limits of this process's control groups, of version 1 or 2, and of the groups above them.
/// `root` is the folder that holds proc/ and the mount points.
ProcessLimits cgroup_limits(const std::filesystem::path& root);

/// Those, with the machine's memory and this process's resource limits. They are read once.
const ProcessLimits& process_limits();

}  // namespace sdfgrid

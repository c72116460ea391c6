// The files are those of proc(5), cgroups(7), and the kernel's admin-guide/cgroup-v2.

#include "base/process_limits.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <map>
#include <string>
#include <vector>

#include "base/text.h"

namespace sdfgrid {
namespace {

namespace fs = std::filesystem;

/// mountinfo writes a blank or a backslash as a backslash and three octal digits.
fs::path unescaped(std::string_view field) {
    std::string text(field);
    for (size_t at = text.find('\\'); at < text.size() && at + 3 < text.size(); at = text.find('\\', at + 1)) {
        text.replace(at, 4, 1, static_cast<char>(std::strtol(text.substr(at + 1, 3).c_str(), nullptr, 8)));
    }
    return text;
}

/// The first two numbers of a file. "max", -1 and a missing file all mean no limit.
std::array<double, 2> limits_in(const fs::path& path) {
    std::array<double, 2> limits{INFINITY, INFINITY};
    std::ifstream file(path);
    for (double& limit : limits) {
        if (double number = 0; file >> number && number > 0) limit = number;
    }
    return limits;
}

void tighten(ProcessLimits& limits, const fs::path& group, std::string_view controller) {
    const auto take_memory = [&](const char* name) {
        limits.memory = std::min(limits.memory, limits_in(group / name)[0]);
    };
    const auto take_quota = [&](std::array<double, 2> quota_and_period) {
        const auto [quota, period] = quota_and_period;
        if (std::isfinite(period)) limits.cores = std::min(limits.cores, quota / period);
    };
    const auto take_tasks = [&] {
        const double most = limits_in(group / "pids.max")[0];
        if (std::isinf(most)) return;
        const double running = limits_in(group / "pids.current")[0];
        limits.new_tasks = std::min(limits.new_tasks, most - (std::isinf(running) ? 0 : running));
    };
    if (controller == "pids") {
        take_tasks();
    } else if (controller == "memory") {
        take_memory("memory.limit_in_bytes");
    } else if (controller == "cpu") {
        take_quota({limits_in(group / "cpu.cfs_quota_us")[0], limits_in(group / "cpu.cfs_period_us")[0]});
    } else {
        take_memory("memory.max");
        take_memory("memory.high");
        take_quota(limits_in(group / "cpu.max"));
        take_tasks();
    }
}

using Groups = std::map<std::string, fs::path, std::less<>>;

/// The process's group for each controller that matters. Version 2 has one group, under the empty name.
Groups own_groups(const fs::path& root) {
    Groups groups;
    std::ifstream file(root / "proc/self/cgroup");
    for (std::string number, names, group;
         std::getline(file, number, ':') && std::getline(file, names, ':') && std::getline(file, group);) {
        for (const std::string_view name : split_at(names, ',')) {
            if (name.empty() || name == "cpu" || name == "memory" || name == "pids") groups[std::string(name)] = group;
        }
    }
    return groups;
}

/// The controllers of a line of mountinfo, whose last three fields are type, source and options.
std::vector<std::string_view> controllers_of(const std::vector<std::string_view>& fields) {
    constexpr size_t least_fields = 10;
    if (fields.size() < least_fields) return {};
    const std::string_view type = fields[fields.size() - 3];
    if (type == "cgroup2") return {""};
    return type == "cgroup" ? split_at(fields.back(), ',') : std::vector<std::string_view>{};
}

double soft_limit(decltype(RLIMIT_AS) resource) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return INFINITY;
    return static_cast<double>(limit.rlim_cur);
}

ProcessLimits read_limits() {
    ProcessLimits limits = cgroup_limits("/");
    limits.mapped_bytes = std::min(soft_limit(RLIMIT_AS), soft_limit(RLIMIT_DATA));
    const auto installed = static_cast<double>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    limits.memory = std::min({limits.memory, limits.mapped_bytes, installed});
    return limits;
}

}  // namespace

ProcessLimits cgroup_limits(const fs::path& root) {
    ProcessLimits limits;
    const Groups groups = own_groups(root);
    std::ifstream mounts(root / "proc/self/mountinfo");
    for (std::string line; std::getline(mounts, line);) {
        if (line.find(" - cgroup") == std::string::npos) continue;
        const std::vector<std::string_view> fields = split_at(line, ' ');
        for (const std::string_view controller : controllers_of(fields)) {
            const auto own = groups.find(controller);
            if (own == groups.end()) continue;
            // A container's mount shows only a subtree, which the fourth field names.
            const fs::path below = own->second.lexically_relative(unescaped(fields[3]));
            if (below.empty() || *below.begin() == "..") continue;
            fs::path group = root / unescaped(fields[4]).relative_path();
            if (below != ".") tighten(limits, group, controller);
            for (const fs::path& name : below) tighten(limits, group /= name, controller);
        }
    }
    return limits;
}

const ProcessLimits& process_limits() {
    static const ProcessLimits limits = read_limits();
    return limits;
}

}  // namespace sdfgrid

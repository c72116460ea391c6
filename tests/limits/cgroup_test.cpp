#include "base/process_limits.h"
#include "io/io_support.h"

namespace sdfgrid::test {
namespace {

class Cgroup : public InFolder {
protected:
    void expect_limits(const Snapshot& files, double cores, double memory) const {
        for (const auto& [name, text] : files) {
            fs::create_directories((folder / name).parent_path());
            write_file(folder / name, text + "\n");
        }
        const ProcessLimits limits = cgroup_limits(folder);
        EXPECT_EQ(limits.cores, cores);
        EXPECT_EQ(limits.memory, memory);
    }
};

constexpr const char* unified_mount = "30 1 0:26 / /cg rw shared:4 - cgroup2 cgroup2 rw,nsdelegate";

TEST_F(Cgroup, NoFilesMeanNoLimits) { expect_limits({}, INFINITY, INFINITY); }

TEST_F(Cgroup, Version2TakesTheTightestOfAllGroupsAbove) {
    expect_limits({{"proc/self/cgroup", "0::/jobs/job:7/step"},
                   {"proc/self/mountinfo", unified_mount},
                   {"cg/jobs/cpu.max", "150000 100000"},
                   {"cg/jobs/memory.max", "9000000000"},
                   {"cg/jobs/job:7/cpu.max", "200000 50000"},
                   {"cg/jobs/job:7/memory.max", "5000000000"},
                   {"cg/jobs/job:7/step/cpu.max", "max 100000"},
                   {"cg/jobs/job:7/step/memory.max", "max"},
                   {"cg/jobs/other/memory.max", "1000"}},
                  1.5, 5e9);
    expect_limits({{"cg/jobs/job:7/step/memory.high", "4000000000"}}, 1.5, 4e9);
}

TEST_F(Cgroup, NewTasksAreTheLeastRoomInAnyGroup) {
    expect_limits({{"proc/self/cgroup", "0::/jobs/job"},
                   {"proc/self/mountinfo", unified_mount},
                   {"cg/jobs/pids.max", "100"},
                   {"cg/jobs/pids.current", "93"},
                   {"cg/jobs/job/pids.max", "20"},
                   {"cg/jobs/job/pids.current", "1"}},
                  INFINITY, INFINITY);
    EXPECT_EQ(cgroup_limits(folder).new_tasks, 7);
    expect_limits({{"proc/self/cgroup", "8:pids:/jobs/job"},
                   {"proc/self/mountinfo", "31 1 0:27 / /cg rw - cgroup cgroup rw,pids"},
                   {"cg/jobs/pids.max", "max"}},
                  INFINITY, INFINITY);
    EXPECT_EQ(cgroup_limits(folder).new_tasks, 19);
}

TEST_F(Cgroup, AContainerWithItsOwnNamespaceIsLimitedAtTheTop) {
    expect_limits({{"proc/self/cgroup", "0::/"},
                   {"proc/self/mountinfo", unified_mount},
                   {"cg/cpu.max", "50000 100000"},
                   {"cg/memory.max", "1000000"}},
                  0.5, 1e6);
    expect_limits({{"proc/self/cgroup", "0::/../elsewhere"}}, INFINITY, INFINITY);
}

TEST_F(Cgroup, Version1HasATreeForEachControllerAndMayMountAPart) {
    expect_limits({{"proc/self/cgroup", "5:cpuset:/\n4:memory:/box\\x2d1/job\n3:cpu,cpuacct:/a/b\n0::/"},
                   {"proc/self/mountinfo",
                    "31 1 0:27 /box\\134x2d1 /cg/the\\040memory rw - cgroup cgroup rw,memory\n"
                    "32 1 0:28 / /cg/cpu rw - cgroup cgroup rw,cpu,cpuacct\n"
                    "33 1 0:29 / /cg/cpuset rw - cgroup cgroup rw,cpuset"},
                   {"cg/the memory/memory.limit_in_bytes", "2000000"},
                   {"cg/the memory/job/memory.limit_in_bytes", "9223372036854771712"},
                   {"cg/cpu/a/cpu.cfs_quota_us", "300000"},
                   {"cg/cpu/a/cpu.cfs_period_us", "100000"},
                   {"cg/cpu/a/b/cpu.cfs_quota_us", "-1"},
                   {"cg/cpu/a/b/cpu.cfs_period_us", "100000"}},
                  3, 2e6);
}

}  // namespace
}  // namespace sdfgrid::test

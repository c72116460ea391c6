#include <dlfcn.h>
#include <fmt/format.h>
#include <sys/mman.h>

#include <filesystem>

#include "base/companion_file.h"
#include "base/error.h"
#include "base/process_limits.h"
#include "io/vdb/module.h"

namespace sdfgrid::vdb {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, std::string_view cause_and_advice) {
    throw Error(Fault::system,
                fmt::format("{}: cannot load this module, which .vdb files need: {}", path.string(), cause_and_advice));
}

/// As Debian's OpenVDB loads, its logging library starts four threads, and aborts or hangs if one does not start.
void require_room(const fs::path& path) {
    constexpr double needed_tasks = 5;         // With the thread that loads.
    constexpr size_t needed_bytes = 96 << 20;  // For the libraries, and the stacks of those threads.
    const ProcessLimits& limits = process_limits();
    if (limits.new_tasks < needed_tasks) fail(path, "too few threads may be started; raise the cgroup's pids.max");
    if (std::isinf(limits.mapped_bytes)) return;
    void* const room =
        ::mmap(nullptr, needed_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (room == MAP_FAILED) fail(path, "too little memory may be mapped; raise ulimit -v and ulimit -d");
    ::munmap(room, needed_bytes);
}

/// It is never unloaded.
const Module& load_module() {
    const fs::path path = find_companion_file(SDFGRID_MODULE_NAME, ".vdb files");
    require_room(path);
    void* const library = ::dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
    // NOLINTNEXTLINE(concurrency-mt-unsafe): each thread has a message of its own.
    if (library == nullptr) fail(path, fmt::format("{}; install OpenVDB, or build sdfgrid again", ::dlerror()));
    const auto* const calls = static_cast<const Module*>(::dlsym(library, "sdfgrid_openvdb_module"));
    if (calls == nullptr || calls->revision != Module::current_revision) {
        fail(path, "it belongs to another version of sdfgrid; install the two together");
    }
    return *calls;
}

}  // namespace

const Module& openvdb_module() {
    static const Module& loaded = load_module();
    return loaded;
}

}  // namespace sdfgrid::vdb

#ifdef SDFGRID_SANITIZED
/// Up to Clang 16, the leak check can misjudge the thread-local storage of a loaded module, and crash.
extern "C" const char* __asan_default_options() { return "intercept_tls_get_addr=0"; }
#endif

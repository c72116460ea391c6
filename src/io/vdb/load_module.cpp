#include <dlfcn.h>
#include <fmt/format.h>

#include <filesystem>

#include "base/companion_file.h"
#include "base/error.h"
#include "io/vdb/module.h"

namespace sdfgrid::vdb {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, std::string_view cause_and_advice) {
    throw Error(Fault::system,
                fmt::format("{}: cannot load this module, which .vdb files need: {}", path.string(), cause_and_advice));
}

/// It is never unloaded.
const Module& load_module() {
    const fs::path path = find_companion_file(SDFGRID_MODULE_NAME, ".vdb files");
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

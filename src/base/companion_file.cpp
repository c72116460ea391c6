#include "base/companion_file.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <vector>

#include "base/error.h"

namespace sdfgrid {

namespace fs = std::filesystem;

fs::path find_companion_file(std::string_view name, std::string_view needed_by) {
    const fs::path own_folder = fs::read_symlink("/proc/self/exe").parent_path();
    std::vector<fs::path> program_folders{own_folder, fs::path(SDFGRID_INSTALL_PREFIX) / SDFGRID_PROGRAM_FOLDER};
    // NOLINTNEXTLINE(concurrency-mt-unsafe): the environment is never changed.
    if (const char* prefix = std::getenv("SDFGRID_PREFIX"); prefix != nullptr && *prefix != 0) {
        const fs::path named = fs::absolute(prefix);
        program_folders.insert(program_folders.begin(), {named, named / SDFGRID_PROGRAM_FOLDER});
    }
    for (const fs::path& folder : program_folders) {
        for (const fs::path& path : {folder / name, (folder / SDFGRID_MODULE_FOLDER / name).lexically_normal()}) {
            if (::access(path.c_str(), F_OK) == 0) return path;
        }
    }
    throw Error(Fault::system, fmt::format("{} need {}, which is missing; put it in {}, or set SDFGRID_PREFIX to the "
                                           "folder where sdfgrid is installed",
                                           needed_by, name, own_folder.string()));
}

}  // namespace sdfgrid

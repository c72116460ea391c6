#include "base/file_set.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "base/clean_stop.h"
#include "base/error.h"
#include "base/name_lock.h"

namespace sdfgrid {
namespace {

namespace fs = std::filesystem;

bool same_name(const fs::path& a, const fs::path& b) {
    std::error_code missing_folder;
    return a.filename() == b.filename() && fs::equivalent(folder_of(a), folder_of(b), missing_folder);
}

void remove_if_present(const fs::path& path) {
    if (::unlink(path.c_str()) != 0 && errno != ENOENT) fail_output(path, "remove");
}

/// While an old file is held open, the rename that replaces it does not wait for its space to be freed, so the set is
/// incomplete only for an instant.
std::vector<File> hold_old_files(const std::vector<fs::path>& paths) {
    std::vector<File> held;
    for (const fs::path& path : paths) {
        const int descriptor = ::open(path.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC);
        if (descriptor >= 0) held.emplace_back(descriptor, path);
    }
    return held;
}

}  // namespace

const File& FileSet::add(const fs::path& path) { return add_to(files_, path); }

const File& FileSet::add_marker(const fs::path& path) { return add_to(markers_, path); }

void FileSet::retire(const fs::path& path) { retired_.push_back(path); }

void FileSet::retire_found(Finder find) { finders_.push_back(std::move(find)); }

std::vector<fs::path> FileSet::commit() {
    for (auto* group : {&files_, &markers_}) {
        for (AtomicFile& file : *group) file.seal();
    }
    std::vector<fs::path> names;
    for (auto* group : {&files_, &markers_}) {
        for (const AtomicFile& file : *group) names.push_back(file.destination());
    }
    std::vector<File> old_files = hold_old_files(names);
    {
        const NameLock lock(names);
        for (const Finder& find : finders_) std::ranges::move(find(), std::back_inserter(retired_));
        const UnbrokenStep step;
        remove_old_files();
        for (auto* group : {&files_, &markers_}) {
            for (AtomicFile& file : *group) file.publish();
        }
    }
    drop_in_parallel(old_files);
    return names;
}

void FileSet::remove_old_files() const {
    // Only its marker tells a later run of a file that is not replaced, so that file must go first.
    for (const fs::path& path : retired_) {
        if (!has(path)) remove_if_present(path);
    }
    for (const AtomicFile& marker : markers_) remove_if_present(marker.destination());
    for (const fs::path& path : retired_) remove_if_present(path);
}

bool FileSet::has(const fs::path& path) const {
    const auto matches = [&](const AtomicFile& file) { return same_name(file.destination(), path); };
    return std::ranges::any_of(files_, matches) || std::ranges::any_of(markers_, matches);
}

const File& FileSet::add_to(std::deque<AtomicFile>& group, const fs::path& path) {
    if (has(path)) {
        throw Error(Fault::usage,
                    fmt::format("{}: two outputs would write this file; rename one of them", path.string()));
    }
    return group.emplace_back(path).file();
}

}  // namespace sdfgrid

#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <vector>

#include "base/atomic_file.h"

namespace sdfgrid {

/// Files that replace older ones together. Nothing on disk changes before commit.
///
/// No system renames several files in one step, so some files are markers: while one exists, the files that it
/// describes are whole and come from one run.
class FileSet {
public:
    using Finder = std::function<std::vector<std::filesystem::path>()>;

    /// Starts a file, which lives as long as the set. A name that the set already has is a usage error.
    const File& add(const std::filesystem::path& path);
    const File& add_marker(const std::filesystem::path& path);

    /// Has commit remove an older file before any new one appears, also if the set has one of that name.
    void retire(const std::filesystem::path& path);

    /// The same for those that `find` names. Commit calls it, since another run may finish in the meantime.
    void retire_found(Finder find);

    /// Removes the old markers and the retired files; renames the files, then the markers. Returns the new names.
    /// stop_cleanly() comes before all of that or after it, and so does the commit of another set with such a name.
    std::vector<std::filesystem::path> commit();

private:
    void remove_old_files() const;
    bool has(const std::filesystem::path& path) const;
    const File& add_to(std::deque<AtomicFile>& group, const std::filesystem::path& path);

    std::deque<AtomicFile> files_, markers_;
    std::vector<std::filesystem::path> retired_;
    std::vector<Finder> finders_;
};

}  // namespace sdfgrid

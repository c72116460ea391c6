#include "base/atomic_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <fnmatch.h>
#include <unistd.h>

#include <cstdio>
#include <random>
#include <string>

#include "base/clean_stop.h"
#include "base/digest.h"
#include "base/error.h"

namespace sdfgrid {
namespace {

namespace fs = std::filesystem;

fs::path fresh_hidden_name(const fs::path& destination) {
    std::random_device random;
    return folder_of(destination) / fmt::format("{}{:08x}.tmp", hidden_name_start(destination), random());
}

/// The only way for a process without privileges to name an unnamed file is through this link.
std::string link_to(const File& file) { return fmt::format("/proc/self/fd/{}", file.descriptor()); }

/// Sets `hidden_name` if the file got one.
File open_staged(const fs::path& destination, Staging staging, fs::path& hidden_name) {
    if (staging == Staging::unnamed) {
        File file(::open(folder_of(destination).c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, mode_before_umask),
                  destination);
        if (file.descriptor() >= 0 && ::access(link_to(file).c_str(), F_OK) == 0) return file;
    }
    const UnbrokenStep step;
    hidden_name = fresh_hidden_name(destination);
    const int descriptor = ::open(hidden_name.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode_before_umask);
    if (descriptor < 0) fail_output(destination, "create");
    note_temporary_name(hidden_name);
    return {descriptor, destination};
}

const fs::path& replaceable(const fs::path& destination) {
    std::error_code error;
    const fs::file_status status = fs::status(destination, error);
    if (status.type() == fs::file_type::not_found) return destination;
    if (error) fail_output(destination, "create", error);
    if (!fs::is_regular_file(status)) {
        throw Error(Fault::system,
                    fmt::format("{}: cannot replace {}; choose another output path", destination.string(),
                                fs::is_directory(status) ? "a folder" : "a device, pipe or socket"));
    }
    return destination;
}

}  // namespace

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

std::string hidden_name_start(const fs::path& destination) {
    // The name itself may leave no room for more.
    const std::string name = destination.filename();
    Digest digest;
    digest.add(std::as_bytes(std::span(name)));
    return fmt::format(".sdfgrid-{:.8}-", digest.uuid());
}

std::string start_of_hidden_name(const fs::path& file) {
    const std::string name = file.filename();
    return ::fnmatch(".sdfgrid-*-????????.tmp", name.c_str(), 0) == 0 ? name.substr(0, name.rfind('-') + 1) : "";
}

AtomicFile::AtomicFile(const fs::path& destination, Staging staging)
    : file_(open_staged(replaceable(destination), staging, hidden_name_)) {}

AtomicFile::~AtomicFile() {
    if (hidden_name_.empty()) return;
    const UnbrokenStep step;
    ::unlink(hidden_name_.c_str());
    forget_temporary_name(hidden_name_);
}

void AtomicFile::seal() {
    if (hidden_name_.empty()) {
        // A link cannot replace a file, so the final name has to come from a rename.
        const fs::path name = fresh_hidden_name(destination());
        const UnbrokenStep step;
        if (::linkat(AT_FDCWD, link_to(file_).c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) != 0) {
            fail_output(destination(), "create");
        }
        hidden_name_ = name;
        note_temporary_name(name);
    }
    file_.close();
}

void AtomicFile::publish() {
    const UnbrokenStep step;
    if (std::rename(hidden_name_.c_str(), destination().c_str()) != 0) fail_output(destination(), "replace");
    forget_temporary_name(hidden_name_);
    hidden_name_.clear();
}

File open_scratch_file(const fs::path& output, Staging staging) {
    const UnbrokenStep step;
    fs::path hidden_name;
    File file = open_staged(output, staging, hidden_name);
    if (!hidden_name.empty() && ::unlink(hidden_name.c_str()) != 0) fail_output(hidden_name, "remove");
    forget_temporary_name(hidden_name);
    return file;
}

}  // namespace sdfgrid

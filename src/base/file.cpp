#include "base/file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <tbb/parallel_for_each.h>
#include <tbb/task_arena.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "base/error.h"

namespace sdfgrid {
namespace {

std::string_view advice(std::error_code cause) {
    switch (cause.value()) {
        case ENOSPC:
        case EDQUOT:
            return "free some space, or write to another disk";
        case EFBIG:
            return "raise the limit on file size, or bake a smaller grid";
        case ENOENT:
            return "create its folder first";
        default:
            return "choose another output path";
    }
}

/// Repeats a read or a write, which may do only part of the job.
template <class Byte, class Call>
void transfer_all(const File& file, int64_t offset, std::span<Byte> bytes, Call call, std::string_view action) {
    while (!bytes.empty()) {
        const ssize_t done = call(file.descriptor(), bytes.data(), bytes.size(), offset);
        if (done < 0 && errno == EINTR) continue;
        if (done < 0) fail_output(file.name(), action);
        if (done == 0) fail_output(file.name(), action, std::make_error_code(std::errc::io_error));
        offset += done;
        bytes = bytes.subspan(static_cast<size_t>(done));
    }
}

}  // namespace

void fail_output(const std::filesystem::path& path, std::string_view action, std::error_code cause) {
    throw Error(Fault::system,
                fmt::format("{}: cannot {}: {}; {}", path.string(), action, cause.message(), advice(cause)));
}

void fail_output(const std::filesystem::path& path, std::string_view action) {
    fail_output(path, action, {errno, std::generic_category()});
}

File::File(int descriptor, std::filesystem::path name) : descriptor_(descriptor), name_(std::move(name)) {}

File::File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)), name_(std::move(other.name_)) {}

File::~File() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

void File::require_room(double bytes) const {
    struct statvfs disk {};
    if (::fstatvfs(descriptor_, &disk) != 0 || disk.f_blocks == 0) return;  // Not every file system tells.
    const fsblkcnt_t blocks = ::geteuid() == 0 ? disk.f_bfree : disk.f_bavail;
    const double free_bytes = static_cast<double>(blocks) * static_cast<double>(disk.f_frsize);
    if (bytes <= free_bytes) return;
    fail_output(name_, fmt::format("make room for at least {:.0f} bytes, with {:.0f} free", bytes, free_bytes),
                std::make_error_code(std::errc::no_space_on_device));
}

void File::reserve(int64_t size) const {
    // A hopeless fallocate would first fill the disk, for other programs too.
    constexpr int64_t bytes_per_block = 512;
    if (struct stat status{}; ::fstat(descriptor_, &status) == 0) {
        require_room(static_cast<double>(size - std::max(status.st_size, status.st_blocks * bytes_per_block)));
    }
    // Where the file system cannot reserve, posix_fallocate would write every block instead.
    while (::fallocate(descriptor_, 0, 0, size) != 0) {
        const int cause = errno;
        if (cause == EINTR) continue;
        if (cause == EOPNOTSUPP || cause == ENOSYS || cause == EINVAL) return;
        fail_output(name_, fmt::format("make room for {} bytes", size), {cause, std::generic_category()});
    }
}

void File::write_at(int64_t offset, std::span<const std::byte> bytes) const {
    transfer_all(*this, offset, bytes, ::pwrite, "write");
}

void File::append(std::span<const std::byte> bytes) const {
    const auto write = [](int to, const void* data, size_t size, int64_t /*offset*/) {
        return ::write(to, data, size);
    };
    transfer_all(*this, 0, bytes, write, "write");
}

void File::read_at(int64_t offset, std::span<std::byte> bytes) const {
    transfer_all(*this, offset, bytes, ::pread, "read back");
}

void File::close() {
    if (::close(std::exchange(descriptor_, -1)) != 0) fail_output(name_, "write");
}

File open_output(const std::filesystem::path& path, int flags) {
    const int descriptor = ::open(path.c_str(), flags | O_CREAT | O_CLOEXEC, mode_before_umask);
    if (descriptor < 0) fail_output(path, "create");
    return {descriptor, path};
}

void drop_in_parallel(std::vector<File>& files) {
    tbb::this_task_arena::isolate(
        [&] { tbb::parallel_for_each(files, [](File& file) { const File closed_here = std::move(file); }); });
    files.clear();
}

}  // namespace sdfgrid

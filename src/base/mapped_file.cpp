#include "base/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <mutex>
#include <set>
#include <system_error>
#include <tuple>

#include "base/input_error.h"

#ifdef SDFGRID_SANITIZED
#include <sanitizer/asan_interface.h>
#endif

namespace sdfgrid {
namespace {

/// A thread that reads a mapping never holds the mutex, so the handler of its SIGBUS may take it.
std::set<MappedFile*> mapped_files;
std::mutex mapped_files_mutex;

/// A read past the end of a file finds zeros up to the end of the page. This has AddressSanitizer report it.
void guard_rest_of_page([[maybe_unused]] std::string_view bytes, [[maybe_unused]] bool is_guarded) {
#ifdef SDFGRID_SANITIZED
    const size_t rest = -bytes.size() % static_cast<size_t>(sysconf(_SC_PAGESIZE));
    if (is_guarded) ASAN_POISON_MEMORY_REGION(bytes.end(), rest);
    if (!is_guarded) ASAN_UNPOISON_MEMORY_REGION(bytes.end(), rest);
#endif
}

}  // namespace

MappedFile::MappedFile(std::filesystem::path path, size_t most_bytes) : path_(std::move(path)) {
    if (::stat(path_.c_str(), &status_) != 0) fail_to_read(path_);
    std::error_code code;
    size_ = std::min<size_t>(std::filesystem::file_size(path_, code), most_bytes);
    if (code) fail_to_read(path_, code);
    if (size_ == 0) return;

    const int descriptor = open(path_.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) fail_to_read(path_);
    void* const address = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, descriptor, 0);
    code = {errno, std::generic_category()};
    close(descriptor);
    if (address == MAP_FAILED) fail_to_read(path_, code);
    data_ = static_cast<char*>(address);
    guard_rest_of_page(bytes(), true);
    const std::scoped_lock lock(mapped_files_mutex);
    mapped_files.insert(this);
}

MappedFile::~MappedFile() {
    if (data_ == nullptr) return;
    {
        const std::scoped_lock lock(mapped_files_mutex);
        mapped_files.erase(this);
    }
    guard_rest_of_page(bytes(), false);
    munmap(data_, size_);
}

void MappedFile::release(std::string_view part) const {
    // Dropping pages interrupts every thread of the process, which a small file does not repay.
    constexpr size_t least_file_size = size_t{32} << 20;
    if (size_ < least_file_size) return;
    const auto offset = static_cast<size_t>(part.data() - data_);
    const size_t into_page = offset % static_cast<size_t>(sysconf(_SC_PAGESIZE));
    madvise(data_ + offset - into_page, part.size() + into_page, MADV_DONTNEED);
}

void MappedFile::require_unchanged() const {
    // A file that was deleted, or replaced by a rename, stays whole for those who have it mapped.
    struct stat now {};
    const bool is_same_file = ::stat(path_.c_str(), &now) == 0 && now.st_ino == status_.st_ino;
    const auto version = [](const struct stat& status) {
        return std::tuple(status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    };
    if (is_same_file && version(now) != version(status_)) refuse_change();
    if (is_given_up_) refuse_input(path_, "cannot read all of it: it was cut short meanwhile, or its disk failed");
}

void MappedFile::refuse_change() const {
    refuse_input(path_, "the file changed while it was read; try again once it is complete");
}

bool MappedFile::give_up_file_at(const void* address) {
    const std::scoped_lock lock(mapped_files_mutex);
    for (MappedFile* file : mapped_files) {
        if (reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(file->data_) >= file->size_) continue;
        file->is_given_up_ = true;
        return mmap(file->data_, file->size_, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED;
    }
    return false;
}

}  // namespace sdfgrid

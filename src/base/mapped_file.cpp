#include "base/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "base/input_error.h"

#ifdef SDFGRID_SANITIZED
#include <sanitizer/asan_interface.h>
#endif

namespace sdfgrid {
namespace {

/// A read past the end of a file finds zeros up to the end of the page. This has AddressSanitizer report it.
void guard_rest_of_page([[maybe_unused]] std::string_view bytes, [[maybe_unused]] bool is_guarded) {
#ifdef SDFGRID_SANITIZED
    const size_t rest = -bytes.size() % static_cast<size_t>(sysconf(_SC_PAGESIZE));
    if (is_guarded) ASAN_POISON_MEMORY_REGION(bytes.end(), rest);
    if (!is_guarded) ASAN_UNPOISON_MEMORY_REGION(bytes.end(), rest);
#endif
}

}  // namespace

MappedFile::MappedFile(const std::filesystem::path& path, size_t most_bytes) {
    std::error_code code;
    size_ = std::min<size_t>(std::filesystem::file_size(path, code), most_bytes);
    if (code) fail_to_read(path, code);
    if (size_ == 0) return;

    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) fail_to_read(path);
    void* const address = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, descriptor, 0);
    code = {errno, std::generic_category()};
    close(descriptor);
    if (address == MAP_FAILED) fail_to_read(path, code);
    data_ = static_cast<char*>(address);
    guard_rest_of_page(bytes(), true);
}

MappedFile::~MappedFile() {
    if (data_ == nullptr) return;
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

}  // namespace sdfgrid

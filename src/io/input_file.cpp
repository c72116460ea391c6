#include "io/input_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace sdfgrid {
namespace {

namespace fs = std::filesystem;

int64_t regular_size(const fs::path& path) {
    std::error_code cause;
    const uintmax_t size = fs::file_size(path, cause);
    if (cause) fail_to_read(path, cause);
    return static_cast<int64_t>(size);
}

int open_to_read(const fs::path& path) {
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) fail_to_read(path);
    return descriptor;
}

}  // namespace

InputFile::InputFile(const fs::path& path) : size_(regular_size(path)), file_(open_to_read(path), path) {}

void InputFile::read_at(int64_t offset, std::span<std::byte> bytes) const {
    while (!bytes.empty()) {
        const ssize_t done = ::pread(file_.descriptor(), bytes.data(), bytes.size(), offset);
        if (done < 0 && errno == EINTR) continue;
        if (done < 0) fail_to_read(path());
        if (done == 0) refuse_input(path(), fmt::format("byte {}: the file is cut short", offset));
        offset += done;
        bytes = bytes.subspan(static_cast<size_t>(done));
    }
}

std::string InputFile::text_at(int64_t offset, int64_t most) const {
    std::string text(std::clamp<int64_t>(size_ - offset, 0, most), '\0');
    read_at(offset, std::as_writable_bytes(std::span(text)));
    return text;
}

}  // namespace sdfgrid

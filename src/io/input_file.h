#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "base/file.h"
#include "base/input_error.h"

namespace sdfgrid {

/// A file that is read in parts, which stay out of this process's memory afterwards. Offsets and sizes are in bytes.
/// Several threads may read at a time. Failures have Fault::input.
class InputFile {
public:
    /// Requires a regular file.
    explicit InputFile(const std::filesystem::path& path);

    /// Takes over a file of this process's own.
    InputFile(File file, int64_t size) : size_(size), file_(std::move(file)) {}

    const std::filesystem::path& path() const { return file_.name(); }
    int64_t size() const { return size_; }

    void read_at(int64_t offset, std::span<std::byte> bytes) const;

    /// `most` bytes, or fewer at the end of the file.
    std::string text_at(int64_t offset, int64_t most) const;

private:
    int64_t size_;
    File file_;
};

}  // namespace sdfgrid

#pragma once

#include <sys/stat.h>

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <string_view>

namespace sdfgrid {

/// The bytes of an input file, mapped read-only. They change if another program writes to the file.
class MappedFile {
public:
    /// Throws an Error with Fault::input unless the path names a regular file that can be read.
    /// Of a longer file, only the first `most_bytes` are mapped.
    explicit MappedFile(std::filesystem::path path, size_t most_bytes = SIZE_MAX);
    ~MappedFile();
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;

    std::string_view bytes() const { return {data_, size_}; }

    /// Lets a part of bytes() leave this process's memory, so that a large file is never resident as a whole.
    /// The part stays readable.
    void release(std::string_view part) const;

    /// Throws an Error with Fault::input if what was read of bytes() may not be one whole version of the file.
    void require_unchanged() const;

    /// Throws that Error, for a reader that has seen the change itself.
    [[noreturn]] void refuse_change() const;

    /// For a handler of SIGBUS, which a read raises where the file has shrunk or its disk has failed. If `address` is
    /// in a mapped file, that file reads as zeros and counts as changed from now on, and the result is true.
    static bool give_up_file_at(const void* address);

private:
    std::filesystem::path path_;
    struct stat status_ {};
    char* data_ = nullptr;
    size_t size_ = 0;
    std::atomic<bool> is_given_up_ = false;
};

}  // namespace sdfgrid

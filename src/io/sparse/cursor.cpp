#include "io/sparse/cursor.h"

#include <fmt/format.h>

#include <algorithm>

namespace sdfgrid::sparse {

Cursor Cursor::part(int64_t size) const {
    require(size);
    Cursor part(*file_);
    part.begin_ = part.offset_ = offset_;
    part.end_ = offset_ + size;
    return part;
}

void Cursor::seek(int64_t base, int64_t distance) {
    if (distance < begin_ - base || distance > end_ - base) fail("an offset points out of its grid");
    offset_ = base + distance;
}

void Cursor::skip(int64_t size) {
    require(size);
    offset_ += size;
}

std::span<const std::byte> Cursor::take_bytes(int64_t size) {
    require(size);
    if (offset_ < buffer_offset_ || offset_ + size > buffer_offset_ + std::ssize(buffer_)) {
        buffer_.resize(std::clamp(read_ahead_, size, remaining()));
        buffer_offset_ = offset_;
        file_->read_at(offset_, buffer_);
    }
    const auto bytes = std::span(buffer_).subspan(offset_ - buffer_offset_, size);
    offset_ += size;
    return bytes;
}

std::string Cursor::take_text(int64_t size) {
    const auto bytes = take_bytes(size);
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void Cursor::require(int64_t size) const {
    if (size < 0) fail("a size is negative");
    if (size <= remaining()) return;
    fail(end_ == file_->size() ? "the file is cut short" : "a record runs past the end of its grid");
}

void Cursor::fail(std::string_view cause) const {
    refuse(fmt::format("byte {}: {}; write or copy the file again", offset_, cause));
}

void Cursor::refuse(std::string_view cause_and_advice) const { refuse_input(file_->path(), cause_and_advice); }

std::string quote_name(std::string_view name) {
    constexpr size_t longest = 64;
    std::string shown(name.substr(0, longest));
    std::ranges::replace_if(
        shown, [](unsigned char letter) { return letter < ' '; }, '?');
    return fmt::format("'{}'", shown);
}

}  // namespace sdfgrid::sparse

#include "base/digest.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <xxhash.h>

#include <bit>
#include <new>

namespace sdfgrid {

void Digest::Free::operator()(XXH3_state_s* state) const { XXH3_freeState(state); }

Digest::Digest() : state_(XXH3_createState()) {
    if (!state_) throw std::bad_alloc();
    XXH3_128bits_reset(state_.get());
}

void Digest::add(std::span<const std::byte> bytes) { XXH3_128bits_update(state_.get(), bytes.data(), bytes.size()); }

void Digest::add(const Digest& part) {
    const Value summary = part.value();
    add(std::as_bytes(std::span(summary)));
}

Digest::Value Digest::value() const { return std::bit_cast<Value>(XXH3_128bits_digest(state_.get())); }

std::string Digest::uuid() const {
    Value bytes = value();
    bytes[6] = 0x80 | (bytes[6] & 0x0f);  // Version.
    bytes[8] = 0x80 | (bytes[8] & 0x3f);  // Variant.
    std::string text = fmt::format("{:02x}", fmt::join(bytes, ""));
    for (const size_t at : {8, 13, 18, 23}) text.insert(at, 1, '-');
    return text;
}

uint64_t hash_of(std::string_view text) {
    Digest digest;
    digest.add(std::as_bytes(std::span(text)));
    return std::bit_cast<std::array<uint64_t, 2>>(digest.value())[0];
}

}  // namespace sdfgrid

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

struct XXH3_state_s;

namespace sdfgrid {

/// A 128-bit hash of a stream of bytes, however that is cut up. It tells contents apart, and is not proof against
/// forgery.
class Digest {
public:
    using Value = std::array<uint8_t, 16>;

    Digest();

    void add(std::span<const std::byte> bytes);
    void add(const Digest& part);

    Value value() const;

    /// The value as a UUID of version 8 (RFC 9562), in its 36 characters.
    std::string uuid() const;

private:
    struct Free {
        void operator()(XXH3_state_s* state) const;
    };
    std::unique_ptr<XXH3_state_s, Free> state_;
};

/// The first 64 bits of the Digest of a text.
uint64_t hash_of(std::string_view text);

}  // namespace sdfgrid

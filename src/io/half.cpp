#include "io/half.h"

#define IMATH_HALF_NO_LOOKUP_TABLE
#include <Imath/half.h>
#include <fmt/format.h>

#include "base/error.h"

namespace sdfgrid {

void round_to_half(std::span<const float> values, std::span<uint16_t> halves, const std::filesystem::path& output) {
    constexpr uint16_t magnitude_bits = 0x7fff, infinity = 0x7c00;
    for (size_t i = 0; i < values.size(); ++i) {
        const uint16_t half = imath_float_to_half(values[i]);
        const int magnitude = half & magnitude_bits;
        if (magnitude == infinity) {
            throw Error(Fault::usage, fmt::format("{}: 16 bits hold no distance beyond 65504; drop --half, or use "
                                                  "--scale, --normalize or --band",
                                                  output.string()));
        }
        halves[i] = magnitude == 0 && values[i] != 0 ? half + 1 : half;
    }
}

float half_to_float(uint16_t half) { return imath_half_to_float(half); }

}  // namespace sdfgrid

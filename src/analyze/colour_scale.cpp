#include "analyze/colour_scale.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analyze/lettering.h"

namespace sdfgrid {
namespace {

using Ramp = std::array<Colour, 3>;

constexpr Colour at_zero{247, 247, 245}, not_a_number{230, 0, 200};
constexpr Ramp negative{{{253, 214, 160}, {243, 142, 66}, {186, 52, 30}}};
constexpr Ramp positive{{{222, 235, 247}, {130, 178, 220}, {40, 92, 164}}};

}  // namespace

double round_step(double least) {
    const double power = std::pow(10.0, std::floor(std::log10(least))), lead = least / power;
    return power * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
}

void ColourScale::include(double value) {
    if (!std::isfinite(value)) return;
    below = std::max(below, -value);
    above = std::max(above, value);
}

Colour ColourScale::colour_of(double value) const {
    if (std::isnan(value)) return not_a_number;
    if (value == 0) return at_zero;
    const Ramp& ramp = value < 0 ? negative : positive;
    const double depth = deepest * std::min(std::abs(value) / (value < 0 ? below : above), 1.0);
    return depth < 0.5 ? mix(ramp[0], ramp[1], 2 * depth) : mix(ramp[1], ramp[2], 2 * depth - 1);
}

void ColourScale::draw(Picture& picture, int left, int top, int height) const {
    constexpr int width = 14;
    const auto value_at = [&](double share) { return share * (share < 0 ? below : above); };
    for (int y = 0; y < height; ++y) {
        const Colour colour = colour_of(value_at(1 - 2 * (y + 0.5) / height));
        for (int x = 0; x < width; ++x) picture.paint(left + x, top + y, colour);
    }
    for (const double share : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
        if (share != 0 && value_at(share) == 0) continue;
        const double y = top + 0.5 + std::floor((height - 1) * (1 - share) / 2), right = left + width;
        picture.draw_line(std::array<Spot, 2>{{{share == 0 ? left : right, y}, {right + 4, y}}}, 1, ink);
        draw_text(picture, {right + 9, y}, Anchor::left, fmt::format("{:.3g}", value_at(share) + 0.0));
    }
}

}  // namespace sdfgrid

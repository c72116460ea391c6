#pragma once

#include <string_view>

#include "analyze/picture.h"

namespace sdfgrid {

/// Which part of a text lies at its place.
enum class Anchor { left, middle, right };

/// In pixels.
double text_width(std::string_view text);

/// Writes one line, centred on the height of `at`. The letters are drawn as strokes, so pictures need no installed font
/// and are the same everywhere. There are only those that numbers and the labels need; any other leaves a gap.
void draw_text(Picture& picture, Spot at, Anchor anchor, std::string_view text, Colour colour = ink);

}  // namespace sdfgrid

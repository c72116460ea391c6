#include "analyze/slice_picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "analyze/colour_scale.h"
#include "analyze/lettering.h"
#include "analyze/slice.h"
#include "base/parallel.h"
#include "geom/vec_text.h"

namespace sdfgrid {
namespace {

constexpr int label_room = 72, scale_room = 144, least_side = 8, pixels_to_a_difference = 4;
constexpr Colour grey{110, 116, 128};

/// Where a slice lies in the picture.
struct Panel {
    const Slice& slice;
    const Grid& grid;
    int left, top;
    std::array<int, 2> size;

    double samples_per_pixel(int side) const { return static_cast<double>(grid.dims[slice.axes[side]]) / size[side]; }

    /// The place of a sample, whose indices need not be whole.
    Spot spot_of(double right, double upward) const {
        return {left + (right + 0.5) / samples_per_pixel(0), top + size[1] - (upward + 0.5) / samples_per_pixel(1)};
    }
};

Panel place(const Slice& slice, const Grid& grid, int left, int side) {
    const auto pixels = [&](double share) { return std::max(least_side, static_cast<int>(std::lround(side * share))); };
    const auto [width, height] = slice.shape(grid);
    const std::array<int, 2> size{pixels(width), pixels(height)};
    return {slice, grid, left, slice_margin + (side - size[1]) / 2, size};
}

/// `slope` is how much the value changes from one pixel to the next.
Colour with_contours(Colour colour, double value, double slope, double gap, double surface) {
    if (!std::isfinite(value + slope) || slope == 0) return colour;
    const auto cover = [&](double off, double reach) { return std::clamp(reach - std::abs(off) / slope, 0.0, 1.0); };
    if (gap > 3 * slope) colour = mix(colour, ink, 0.22 * cover(std::remainder(value, gap), 1));
    return mix(colour, ink, cover(value - surface, surface == 0 ? 1.4 : 1));
}

/// Whether a pixel of dx by dy samples holds a value nearer to zero than `surface`. Where samples are finer than
/// pixels, the valley of an unsigned field is too narrow for its slope to be measured.
bool holds_valley(const Slice& slice, Spot at, double dx, double dy, double surface) {
    for (const double right : {-dx / 2, 0.0, dx / 2}) {
        for (const double upward : {-dy / 2, 0.0, dy / 2}) {
            if (std::abs(slice.nearest(at.x + right, at.y + upward)) < std::abs(surface)) return true;
        }
    }
    return false;
}

void paint_slice(Picture& picture, const Panel& panel, const ColourScale& scale, SliceContent content, double surface) {
    const double reach = std::max(scale.below, scale.above), gap = reach > 0 ? round_step(reach / 16) : 0;
    const double dx = panel.samples_per_pixel(0), dy = panel.samples_per_pixel(1);
    const Slice& slice = panel.slice;
    const auto colour_at = [&](double x, double y) {
        if (content == SliceContent::differences) return scale.colour_of(slice.nearest(x, y));
        if (surface != 0 && std::max(dx, dy) > 1 && holds_valley(slice, {x, y}, dx, dy, surface)) return ink;
        const double value = slice.smooth(x, y);
        const double slope = std::hypot(slice.smooth(x + dx, y) - slice.smooth(x - dx, y),
                                        slice.smooth(x, y + dy) - slice.smooth(x, y - dy));
        return with_contours(scale.colour_of(value), value, slope / 2, gap, surface);
    };
    parallel_each(panel.size[1], 8, [&](int64_t number) {
        const auto row = static_cast<int>(number);
        for (int column = 0; column < panel.size[0]; ++column) {
            picture.paint(panel.left + column, panel.top + panel.size[1] - 1 - row,
                          colour_at((column + 0.5) * dx - 0.5, (row + 0.5) * dy - 0.5));
        }
    });
}

/// With the digits that tell it from a number `step` away.
std::string coordinate_text(double value, double step) {
    const double digits = std::floor(std::log10(std::max(std::abs(value), step))) - std::floor(std::log10(step)) + 1;
    return fmt::format("{:.{}g}", value + 0.0, static_cast<int>(std::clamp(digits, 4.0, 17.0)));
}

/// Marks round coordinates along the bottom (side 0) or the left (side 1).
void draw_axis(Picture& picture, const Panel& panel, int side) {
    const int axis = panel.slice.axes[side];
    const double voxel = panel.grid.voxel_size[axis], origin = panel.grid.origin[axis];
    const double left = panel.left, bottom = panel.top + panel.size[1];
    const Spot name = side == 0 ? Spot{left + panel.size[0] + 9, bottom} : Spot{left - 3, panel.top - 14.0};
    draw_text(picture, name, Anchor::middle, axis_names.substr(axis, 1));

    const double per_pixel = voxel * panel.samples_per_pixel(side);
    if (!std::isnormal(per_pixel) || !std::isfinite(origin / per_pixel)) return;
    const double room = std::max(40.0, text_width(coordinate_text(origin, 40 * per_pixel)) + 8);
    const double step = round_step(room * per_pixel), first = std::ceil((origin - voxel / 2) / step);
    for (int tick = 0; tick * room <= panel.size[side]; ++tick) {
        const double value = (first + tick) * step, sample = (value - origin) / voxel;
        if (!(std::abs(sample + 0.5 - panel.grid.dims[axis] / 2.0) <= panel.grid.dims[axis] / 2.0 + 1e-6)) continue;
        const Spot along = panel.spot_of(sample, sample);
        const Spot at = side == 0 ? Spot{along.x, bottom + 0.5} : Spot{left - 0.5, along.y};
        const Spot end = side == 0 ? Spot{at.x, at.y + 4} : Spot{at.x - 4, at.y};
        picture.draw_line(std::array{at, end}, 1, grey);
        // A long number would run into the next panel, so the left side counts from its first mark.
        const bool is_relative = side == 1 && text_width(coordinate_text(first * step, step)) > label_room - 12;
        const std::string text = is_relative ? fmt::format("+{:.3g}", tick * step) : coordinate_text(value, step);
        draw_text(picture, side == 0 ? Spot{end.x, end.y + 11} : Spot{end.x - 5, end.y},
                  side == 0 ? Anchor::middle : Anchor::right, text, grey);
    }
}

void draw_frame(Picture& picture, const Panel& panel, Vec3i through) {
    const double left = panel.left - 0.5, top = panel.top - 0.5;
    const double right = left + panel.size[0] + 1, bottom = top + panel.size[1] + 1;
    const std::array<Spot, 5> corners{{{left, top}, {right, top}, {right, bottom}, {left, bottom}, {left, top}}};
    for (size_t edge = 0; edge < 4; ++edge) picture.draw_line(std::span(corners).subspan(edge, 2), 1, grey);
    draw_axis(picture, panel, 0);
    draw_axis(picture, panel, 1);
    const int normal = panel.slice.normal;
    const std::string title =
        fmt::format("{} = {}", axis_names[normal],
                    coordinate_text(panel.grid.position(through)[normal], panel.grid.voxel_size[normal]));
    draw_text(picture, {std::max((left + right) / 2, left + 14 + text_width(title) / 2), top - 14}, Anchor::middle,
              title);
}

void draw_ring(Picture& picture, const Panel& panel, Vec3i sample) {
    const Spot centre = panel.spot_of(sample[panel.slice.axes[0]], sample[panel.slice.axes[1]]);
    const double radius = 11 + 0.7 / std::max(panel.samples_per_pixel(0), panel.samples_per_pixel(1));
    std::array<Spot, 33> ring{};
    for (size_t point = 0; point < ring.size(); ++point) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(point) / (ring.size() - 1);
        ring[point] = {centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle)};
    }
    picture.draw_line(ring, 1.3, ink);
}

}  // namespace

double shell_level(const GridDescription& description) {
    const FieldOptions& field = description.field;
    const double voxels = field.band > 0 ? std::min(1.0, 0.7 * field.band) : 1;
    return (field.invert ? -voxels : voxels) * largest(description.grid.voxel_size);
}

Picture draw_slices(const GridReader& grid, Vec3i through, const SliceStyle& style) {
    const bool is_smooth = style.content == SliceContent::distances;
    const GridDescription& made = grid.stored().description;
    const Reduction for_distances = has_inside(made.field) ? Reduction::middle : Reduction::least;
    const auto slices =
        read_slices(grid, through, style.up, is_smooth ? 2 * style.side : style.side / pixels_to_a_difference,
                    is_smooth ? for_distances : Reduction::extreme);
    // Nearly all of a band's slice is at the ends of the scale, where the deepest colours would drown the band.
    ColourScale scale{.deepest = is_smooth && made.field.band > 0 ? 0.4 : 1};
    std::vector<Panel> panels;
    int right = style.indent;
    for (const Slice& slice : slices) {
        for (const float value : slice.values) scale.include(value);
        panels.push_back(place(slice, made.grid, right + label_room, style.side));
        right += label_room + std::max(panels.back().size[0], scale_room);
    }
    if (!is_smooth) scale.below = scale.above = std::max(scale.below, scale.above);
    const bool is_unsigned = grid.stored().records_options ? !has_inside(made.field) : scale.below == 0;

    Picture picture(right + scale_room, style.side + 2 * slice_margin);
    for (const Panel& panel : panels) {
        paint_slice(picture, panel, scale, style.content, is_unsigned ? shell_level(made) : 0);
        draw_frame(picture, panel, through);
        if (!is_smooth) draw_ring(picture, panel, through);
    }
    scale.draw(picture, right + 34, slice_margin, style.side);
    return picture;
}

}  // namespace sdfgrid

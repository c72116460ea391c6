#include "analyze/preview.h"

#include <fmt/format.h>

#include <array>

#include "analyze/cast_rays.h"
#include "analyze/lettering.h"
#include "analyze/slice_picture.h"
#include "base/parallel.h"
#include "geom/vec_text.h"

namespace sdfgrid {
namespace {

/// Along each side of a pixel. The view zooms in on the surface until it is down to `least_rays`.
constexpr int rays_per_pixel = 3;
constexpr double least_rays = 1;

constexpr int left_margin = 24;

/// In linear light.
constexpr Vec3d outer_tint{0.50, 0.64, 0.86}, inner_tint{0.95, 0.42, 0.14};

/// The square of the rays that the picture shows.
struct Window {
    double left, top, side;
};

std::optional<Window> window_around(const SurfaceHits& hits, int pixels) {
    Vec3i least{hits.side(), hits.side(), 0}, most{-1, -1, 0};
    for (int y = 0; y < hits.side(); ++y) {
        for (int x = 0; x < hits.side(); ++x) {
            if (std::isinf(hits.depth(x, y))) continue;
            least = lower(least, {x, y, 0});
            most = upper(most, {x, y, 0});
        }
    }
    if (most.x < 0) return std::nullopt;
    const double side = std::max(1.04 * largest(most - least + 1), least_rays * pixels);
    return Window{(least.x + most.x + 1 - side) / 2, (least.y + most.y + 1 - side) / 2, side};
}

constexpr int taps_per_ray = 10, tap_count = taps_per_ray * rays_per_pixel * rays_per_pixel;
using Taps = std::array<Vec3i, tap_count>;

/// A spiral over a disc, denser at its middle. The rays of a pixel share it out, so their mean is smooth.
Taps spiral(double radius) {
    constexpr double golden_angle = 2.399963;
    Taps taps{};
    for (int tap = 0; tap < tap_count; ++tap) {
        const double reach = 2 + radius * tap / tap_count, angle = tap * golden_angle;
        taps[tap] = Vec3d{reach * std::cos(angle), reach * std::sin(angle), 0}.as<int32_t>();
    }
    return taps;
}

/// The share of ambient light that nearby hits leave to this one.
double openness(const SurfaceHits& hits, Vec3i at, const SurfaceHit& hit, const Taps& taps, int first_tap) {
    const double reach = 2.5 * length(taps.back().as<double>());
    double hidden = 0;
    for (int tap = first_tap; tap < tap_count; tap += tap_count / taps_per_ray) {
        Vec3d towards = taps[tap].as<double>();
        towards.z = hits.depth(at.x + taps[tap].x, at.y + taps[tap].y) - hit.depth;
        const double distance = length(towards);
        if (distance < reach)
            hidden += std::max(0.0, dot(hit.normal, towards) / distance - 0.1) * (1 - distance / reach);
    }
    return std::max(0.0, 1 - 2.4 * hidden / taps_per_ray);
}

/// A warm light from the upper left with a highlight, a cool one from the right, and the sky.
Colour shade(Vec3d normal, Vec3d tint, double open) {
    constexpr Vec3d key{-0.52, -0.62, -0.588}, halfway{-0.292, -0.348, -0.891}, fill{0.85, 0.1, -0.517};
    const auto facing = [&](Vec3d light) { return std::max(0.0, dot(normal, light)); };
    const Vec3d direct = Vec3d{1.02, 0.92, 0.78} * facing(key) + Vec3d{0.08, 0.10, 0.14} * facing(fill);
    const Vec3d light = tint * (direct * (0.35 + 0.65 * open) + (0.14 - 0.08 * normal.y) * open + 0.015) +
                        0.16 * open * std::pow(facing(halfway), 40);
    const auto encoded = [](double linear) { return 255 * std::pow(std::min(linear, 1.0), 1 / 2.2); };
    return {encoded(light.x), encoded(light.y), encoded(light.z)};
}

void paint_surface(Picture& picture, int side, const SurfaceHits& hits, const Window& window, bool is_inverted) {
    constexpr int rays = rays_per_pixel * rays_per_pixel;
    const Taps taps = spiral(0.07 * window.side);
    const double spacing = window.side / (side * rays_per_pixel);
    parallel_each(int64_t{side} * side, side, [&](int64_t pixel) {
        const auto x = static_cast<int>(pixel % side), y = static_cast<int>(pixel / side);
        Colour sum{0, 0, 0};
        for (int ray = 0; ray < rays; ++ray) {
            const int column = x * rays_per_pixel + ray % rays_per_pixel,
                      row = y * rays_per_pixel + ray / rays_per_pixel;
            const Vec3i at =
                Vec3d{window.left + (column + 0.5) * spacing, window.top + (row + 0.5) * spacing, 0}.as<int32_t>();
            const auto hit = hits.at(at.x, at.y);
            sum = sum + (hit ? shade(hit->normal, hit->from_below != is_inverted ? inner_tint : outer_tint,
                                     openness(hits, at, *hit, taps, ray))
                             : paper);
        }
        picture.paint(left_margin + x, slice_margin + y, sum / double{rays});
    });
}

void draw_compass(Picture& picture, const Camera& camera, Spot centre) {
    constexpr std::array<Colour, 3> colours{{{196, 60, 50}, {46, 134, 70}, {44, 98, 190}}};
    for (int axis = 0; axis < 3; ++axis) {
        const auto out = [&](double by) {
            return Spot{centre.x + by * camera.right[axis], centre.y + by * camera.down[axis]};
        };
        picture.draw_line(std::array{centre, out(20)}, 1.4, colours[axis]);
        draw_text(picture, out(30), Anchor::middle, axis_names.substr(axis, 1), colours[axis]);
    }
}

/// Draws the surface at a level, and returns whether there is one.
bool draw_surface(Picture& picture, int side, const GridReader& grid, const Camera& camera, double level) {
    const SurfaceHits hits = cast_rays(grid, camera, level);
    const std::optional<Window> window = window_around(hits, side);
    if (!window) return false;
    paint_surface(picture, side, hits, *window, grid.stored().description.field.invert);
    draw_text(picture, {left_margin + side / 2.0, slice_margin - 14.5}, Anchor::middle,
              fmt::format("distance = {:.3g}", level));
    draw_compass(picture, camera, {left_margin + 14.0, slice_margin + side + 2.0});
    return true;
}

}  // namespace

Picture draw_preview(const GridReader& grid, Vec3i through, const View& view, int side) {
    Picture picture = draw_slices(grid, through, {SliceContent::distances, side, view.up, left_margin + side});
    const GridDescription& made = grid.stored().description;
    const Camera camera(made.grid, view, side * rays_per_pixel);
    if (has_inside(made.field) && draw_surface(picture, side, grid, camera, 0)) return picture;
    if (!draw_surface(picture, side, grid, camera, shell_level(made))) {
        draw_text(picture, {left_margin + side / 2.0, slice_margin + side / 2.0}, Anchor::middle, "no surface");
    }
    return picture;
}

}  // namespace sdfgrid

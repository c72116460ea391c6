#include "analyze/picture.h"

#include <fmt/format.h>
#include <png.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace sdfgrid {
namespace {

double distance_to_segment(Spot point, Spot from, Spot to) {
    const Vec3d along{to.x - from.x, to.y - from.y, 0}, offset{point.x - from.x, point.y - from.y, 0};
    const double share = dot(along, along) > 0 ? std::clamp(dot(offset, along) / dot(along, along), 0.0, 1.0) : 0;
    return length(offset - along * share);
}

}  // namespace

void Picture::paint(int x, int y, Colour colour, double share) {
    if (x < 0 || y < 0 || x >= width_ || y >= height_) return;
    uint8_t* pixel = &bytes_[3 * (x + int64_t{width_} * y)];
    for (int channel = 0; channel < 3; ++channel) {
        const double mixed = pixel[channel] + (colour[channel] - pixel[channel]) * share;
        pixel[channel] = static_cast<uint8_t>(std::lround(std::clamp(mixed, 0.0, 255.0)));
    }
}

void Picture::draw_line(std::span<const Spot> points, double thickness, Colour colour) {
    const auto [left, right] = std::ranges::minmax(points, {}, &Spot::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Spot::y);
    const double reach = (thickness + 1) / 2;
    for (auto y = static_cast<int>(top.y - reach); y < bottom.y + reach; ++y) {
        for (auto x = static_cast<int>(left.x - reach); x < right.x + reach; ++x) {
            double nearest = reach;
            for (size_t end = 1; end < points.size(); ++end) {
                nearest = std::min(nearest, distance_to_segment({x + 0.5, y + 0.5}, points[end - 1], points[end]));
            }
            paint(x, y, colour, std::min(reach - nearest, 1.0));
        }
    }
}

bool has_png_extension(const std::filesystem::path& path) { return extension_of(path) == ".png"; }

void write_png(const Picture& picture, const File& file) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = picture.width();
    image.height = picture.height();
    image.format = PNG_FORMAT_RGB;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::vector<std::byte> packed(size);
    if (png_image_write_to_memory(&image, packed.data(), &size, 0, picture.bytes().data(), 0, nullptr) == 0) {
        throw Error(Fault::system, fmt::format("{}: cannot make the PNG: {}", file.name().string(), image.message));
    }
    file.write_at(0, std::span(packed).first(size));
}

}  // namespace sdfgrid

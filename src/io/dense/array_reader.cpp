#include "io/dense/array_reader.h"

#include <fmt/format.h>

#include <cstdlib>

#include "io/dense/rows.h"

namespace sdfgrid {
namespace {

/// Reading this many unwanted bytes costs about as much as another system call.
constexpr int64_t cheap_gap = 4096;

/// Rows that need converting are read in groups that stay in the cache.
constexpr int64_t group_bytes = int64_t{256} << 10;

/// Where x is the slowest axis, this many slices are converted together, so that the values fill whole cache lines.
constexpr int32_t x_slices = 16;

bool is_as_in_memory(const ArrayLayout& layout) {
    return size_of(layout.type) == value_bytes && !layout.is_big_endian && layout.axes == x_fastest &&
           layout.reversed == std::array<bool, 3>{} && !layout.is_planar;
}

}  // namespace

void check_array_size(const std::filesystem::path& path, int64_t bytes, const ArrayLayout& layout) {
    const Vec3i dims = layout.dims;
    const bool is_short = !layout.fits_in(bytes);
    if (!is_short && bytes == layout.bytes()) return;
    refuse_input(path, fmt::format("the file is {}: it has {} bytes of data, for {} x {} x {} samples of {} bytes",
                                   is_short ? "cut short" : "too long", std::max<int64_t>(bytes, 0), dims.x, dims.y,
                                   dims.z, layout.sample_bytes()));
}

ArrayReader::ArrayReader(InputFile file, int64_t first_byte, const ArrayLayout& layout)
    : file_(std::move(file)), layout_(layout), origin_byte_(first_byte) {
    check_array_size(file_.path(), file_.size() - first_byte, layout);
    int64_t step = layout.is_planar ? size_of(layout.type) : layout.sample_bytes();
    for (int rank = 0; rank < 3; ++rank) {
        const int axis = layout.axes[rank];
        steps_[axis] = layout.reversed[axis] ? -step : step;
        if (layout.reversed[axis]) origin_byte_ += step * (layout.dims[axis] - 1);
        step *= layout.dims[axis];
    }
}

void ArrayReader::read(const Box& box, std::span<std::byte> values) const {
    if (box.count() == 0) return;
    if (!is_as_in_memory(layout_)) {
        for (int component = 0; component < layout_.components; ++component) read_converted(box, component, values);
        return;
    }
    const int64_t bytes = layout_.sample_bytes();
    for_each_run(box, layout_.dims, 0, row_count(box), [&](int64_t in_grid, int64_t in_box, int64_t count) {
        file_.read_at(origin_byte_ + in_grid * bytes, values.subspan(in_box * bytes, count * bytes));
    });
}

void ArrayReader::read_converted(const Box& box, int component, std::span<std::byte> values) const {
    const auto [fast, middle, slow] = layout_.axes;
    const Vec3i size = box.size();
    const int64_t component_byte = component * size_of(layout_.type) * (layout_.is_planar ? volume(layout_.dims) : 1);
    const int64_t sample_bytes = layout_.components * value_bytes;
    const int64_t row_pitch = std::abs(steps_[middle]), gap = row_pitch - std::abs(steps_[fast]) * (size[fast] - 1);
    Vec3i shape = size;
    shape[slow] = slow == 0 ? x_slices : 1;
    shape[middle] = gap <= cheap_gap ? static_cast<int32_t>(1 + group_bytes / shape[slow] / row_pitch) : 1;

    Buffer<std::byte> bytes;
    Vec3i at = box.begin;
    for (at[slow] = box.begin[slow]; at[slow] < box.end[slow]; at[slow] += shape[slow]) {
        for (at[middle] = box.begin[middle]; at[middle] < box.end[middle]; at[middle] += shape[middle]) {
            const Vec3i group = lower(shape, box.end - at);
            const auto [first, steps] = read_group(byte_of(at) + component_byte, group, bytes);
            for (int32_t z = 0; z < group.z; ++z) {
                for (int32_t y = 0; y < group.y; ++y) {
                    std::byte* row = &values[box.offset_of(at + Vec3i{0, y, z}) * sample_bytes];
                    convert_row(
                        {first + y * steps.y + z * steps.z, steps.x, group.x, layout_.type, layout_.is_big_endian},
                        row + component * value_bytes, sample_bytes);
                }
            }
        }
    }
}

ArrayReader::Group ArrayReader::read_group(int64_t first_byte, Vec3i size, Buffer<std::byte>& bytes) const {
    const auto [fast, middle, slow] = layout_.axes;
    const int64_t row_reach = steps_[fast] * (size[fast] - 1), rows_reach = steps_[middle] * (size[middle] - 1);
    const int64_t before = -std::min<int64_t>(row_reach, 0) - std::min<int64_t>(rows_reach, 0);
    const int64_t slice_bytes = std::abs(row_reach) + std::abs(rows_reach) + size_of(layout_.type);
    constexpr int64_t cache_line = 64;  // Slices a power of two apart would evict each other.
    Vec3<int64_t> steps = steps_;
    steps[slow] = slice_bytes + cache_line;
    bytes.reset(size[slow] * steps[slow]);
    for (int64_t slice = 0; slice < size[slow]; ++slice) {
        file_.read_at(first_byte + slice * steps_[slow] - before,
                      bytes.span().subspan(slice * steps[slow], slice_bytes));
    }
    return {&bytes[before], steps};
}

}  // namespace sdfgrid

#include <fmt/compile.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <utility>

#include "base/buffer.h"
#include "base/error.h"
#include "geom/vec_text.h"
#include "io/dense/array_writer.h"
#include "io/dense/sdf.h"

namespace sdfgrid {
namespace {

constexpr int64_t batch_samples = 1 << 15;

/// More than a float's shortest text and a line end can take.
constexpr int64_t longest_line = 24;

/// Sides that were divided out of a box may differ in their last bits.
bool is_cube(Vec3d voxel) {
    constexpr double rounding = 1e-12;
    return std::abs(voxel.y - voxel.x) <= rounding * voxel.x && std::abs(voxel.z - voxel.x) <= rounding * voxel.x;
}

/// A line's place in the file is known only once all before it are formatted, so the samples wait on disk as floats.
class SdfWriter final : public GridWriter {
public:
    SdfWriter(const File& file, const Grid& grid)
        : file_(file), grid_(grid), scratch_(open_scratch_file(file.name())), samples_(scratch_, "", {grid.dims}) {
        constexpr double shortest_line = 2;
        file.require_room(shortest_line * static_cast<double>(grid.count()));
    }

    void write(const Chunk& chunk) override { samples_.write(chunk.box, std::as_bytes(chunk.distance)); }

    void finish() override {
        int64_t next_sample = 0, next_byte = 0;
        const auto take_batch = [&](tbb::flow_control& flow) {
            if (next_sample >= grid_.count()) flow.stop();
            return std::exchange(next_sample, next_sample + batch_samples);
        };
        // The pipeline passes only pointers, since TBB does not free what waits in it when a stage throws.
        std::vector<std::string> texts(size_t{2} * tbb::this_task_arena::max_concurrency());
        const auto format = [&](int64_t first) {
            return &(texts[first / batch_samples % texts.size()] = lines_from(first));
        };
        const auto append = [&](const std::string& text) {
            file_.write_at(next_byte, std::as_bytes(std::span(text)));
            next_byte += std::ssize(text);
        };
        append(fmt::format("{} {} {}\n{} {} {}\n{}\n", grid_.dims.x, grid_.dims.y, grid_.dims.z, grid_.origin.x,
                           grid_.origin.y, grid_.origin.z, grid_.voxel_size.x));
        tbb::parallel_pipeline(texts.size(),
                               tbb::make_filter<void, int64_t>(tbb::filter_mode::serial_in_order, take_batch) &
                                   tbb::make_filter<int64_t, std::string*>(tbb::filter_mode::parallel, format) &
                                   tbb::make_filter<std::string*, void>(tbb::filter_mode::serial_in_order,
                                                                        [&](std::string* text) { append(*text); }));
    }

private:
    /// A batch of samples, each as the shortest text that reads back as the same float.
    std::string lines_from(int64_t first) const {
        Buffer<float> values(std::min(batch_samples, grid_.count() - first));
        scratch_.read_at(first * value_bytes, std::as_writable_bytes(values.span()));
        std::string text(batch_samples * longest_line, '\0');
        char* end = text.data();
        for (const float value : values.span()) {
            end = fmt::format_to(end, FMT_COMPILE("{}"), value);
            *end++ = '\n';
        }
        text.resize(end - text.data());
        return text;
    }

    const File& file_;
    Grid grid_;
    File scratch_;
    ArrayWriter samples_;
};

}  // namespace

void check_sdf_voxel_size(const std::filesystem::path& path, Vec3d voxel) {
    if (!is_cube(voxel)) {
        throw Error(Fault::usage, fmt::format("{}: this format holds one voxel size, not {}; use cubic voxels, "
                                              "or write .npy or .nrrd",
                                              path.string(), voxel));
    }
}

std::unique_ptr<GridWriter> make_sdf_writer(const std::filesystem::path& path, const GridDescription& description,
                                            FileSet& files) {
    check_sdf_voxel_size(path, description.grid.voxel_size);
    return std::make_unique<SdfWriter>(files.add(path), description.grid);
}

}  // namespace sdfgrid

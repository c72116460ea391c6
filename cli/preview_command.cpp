#include <fmt/format.h>

#include <array>
#include <memory>
#include <optional>

#include "analyze/preview.h"
#include "base/atomic_file.h"
#include "base/error.h"
#include "command.h"
#include "io/output_set.h"
#include "threads.h"
#include "values.h"

namespace sdfgrid::cli {
namespace {

constexpr int least_size = 100, default_size = 400, most_size = 1600;
constexpr std::array<std::string_view, 3> up_names{"x", "y", "z"};

struct PreviewRequest {
    std::filesystem::path grid, output;
    std::optional<Vec3d> point;
    std::optional<Vec3i> sample;
    View view;
    int size = default_size;
    std::optional<int> threads;
};

int parse_size(const std::string& text) {
    const auto size = parse_number<int32_t>(text);
    if (size >= least_size && size <= most_size) return size;
    throw Error(Fault::usage, fmt::format("must be from {} to {}, not {}", least_size, most_size, text));
}

void take_view(View& view, std::string_view text) {
    const size_t comma = text.find(',');
    if (comma != std::string_view::npos) view.elevation = parse_number<double>(text.substr(comma + 1));
    view.azimuth = parse_number<double>(text.substr(0, comma));
    if (std::abs(view.azimuth) <= 360 && std::abs(view.elevation) <= 90) return;
    throw Error(Fault::usage,
                fmt::format("the azimuth must be within 360 degrees of 0 and the elevation within 90, not {}", text));
}

/// Where the slices meet.
Vec3i chosen_sample(const PreviewRequest& request, const Grid& grid) {
    if (!request.point && !request.sample) return grid.dims / 2;
    const Vec3d place = request.point ? (*request.point - grid.origin) / grid.voxel_size : request.sample->as<double>();
    for (int axis = 0; axis < 3; ++axis) {
        if (place[axis] >= -0.5 && place[axis] <= grid.dims[axis] - 0.5) continue;
        throw Error(
            Fault::usage,
            fmt::format("{}: {} is outside the grid, whose {} runs from {:.9g} (sample 0) to {:.9g} (sample {})",
                        request.grid.string(), request.point ? "--at" : "--sample", up_names[axis], grid.origin[axis],
                        grid.position(grid.dims - 1)[axis], grid.dims[axis] - 1));
    }
    return lower((place + 0.5).as<int32_t>(), grid.dims - 1);
}

void preview(const PreviewRequest& request) {
    if (request.point && request.sample) throw Error(Fault::usage, "give --at or --sample, not both");
    if (!has_png_extension(request.output)) {
        throw Error(Fault::usage,
                    fmt::format("{}: the picture is a PNG; end its name in .png", request.output.string()));
    }
    const auto grid = open_grid(request.grid);
    for (const auto& input : grid->stored().files) refuse_to_overwrite(input, request.output);
    const Vec3i through = chosen_sample(request, grid->stored().description.grid);
    AtomicFile output(request.output);
    write_png(draw_preview(*grid, through, request.view, request.size), output.file());
    output.seal();
    output.publish();
}

OptionGroup file_options(PreviewRequest& request) {
    return {"Files",
            {{"GRID", "GRID", "The grid: .vdb, .nvdb, .raw, .npy, .nrrd or .sdf",
              [&](const std::string& path) { request.grid = path; }, true},
             {"-o,--output", "PICTURE.png", "The picture to write",
              [&](const std::string& path) { request.output = path; }, true}}};
}

OptionGroup picture_options(PreviewRequest& request) {
    const View defaults;
    return {"Options",
            {
                {"--at", "X,Y,Z", "Slice through the sample nearest to this point (default: the middle one)",
                 [&](const std::string& text) { request.point = parse_triple<double>(text); }},
                {"--sample", "I,J,K", "Slice through this sample",
                 [&](const std::string& text) { request.sample = parse_triple<int32_t>(text); }},
                offering(up_names, {"--up", "AXIS", "The axis that points upward: x, y (default) or z",
                                    [&](const std::string& text) { request.view.up = parse_choice(text, up_names); }}),
                {"--view", "AZ[,EL]",
                 fmt::format("Degrees around the up axis and above the horizon (default {},{})", defaults.azimuth,
                             defaults.elevation),
                 [&](const std::string& text) { take_view(request.view, text); }},
                {"--size", "PIXELS", fmt::format("The side of each of the four views (default {})", default_size),
                 [&](const std::string& text) { request.size = parse_size(text); }},
                threads_option(request.threads),
            }};
}

}  // namespace

Command preview_command() {
    const auto request = std::make_shared<PreviewRequest>();
    return {"preview",
            "Draw the surface of a grid and three slices through it",
            {file_options(*request), picture_options(*request)},
            "  sdfgrid preview mesh.vdb -o mesh.png\n"
            "  sdfgrid preview mesh.npy --up z --view -60,30 --at 0,0,0.5 --size 800 -o mesh.png",
            [request] {
                run_on_threads(request->threads, [&] { preview(*request); });
                return 0;
            }};
}

}  // namespace sdfgrid::cli

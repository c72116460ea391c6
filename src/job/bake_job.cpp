#include "job/bake_job.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "base/error.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "fields/field_stage.h"
#include "io/grid_formats.h"
#include "io/output_set.h"
#include "job/warnings.h"
#include "mesh/gltf_buffers.h"
#include "mesh/read_mesh.h"
#include "mesh/transform_mesh.h"
#include "mesh/write_obj.h"

namespace sdfgrid {
namespace {

/// Runs a step that knows nothing of files, and names the mesh in what it throws.
template <class Step>
auto naming_the_mesh(const BakeJob& job, const Step& step) {
    try {
        return step();
    } catch (const Error& error) {
        throw Error(error.fault(), fmt::format("{}: {}", job.input.string(), error.what()));
    }
}

void check_voxel_size(const std::vector<std::filesystem::path>& outputs, Vec3d voxel_size) {
    for (const std::filesystem::path& path : outputs) {
        if (const auto check = output_format(path).check_voxel_size) check(path, voxel_size);
    }
}

void check_saved_mesh(const std::filesystem::path& path) {
    if (extension_of(path) != ".obj") {
        throw Error(Fault::usage, fmt::format("{}: --save-mesh writes OBJ; end the name in .obj", path.string()));
    }
}

/// Halves near zero lie 6e-8 apart, and a voxel should span many of those steps.
void check_half(const FieldOptions& field, const Grid& grid) {
    constexpr double least_voxel = 1e-6;
    if (!field.half || largest(grid.voxel_size) >= least_voxel) return;
    throw Error(
        Fault::usage,
        fmt::format("16 bits are too coarse for voxels smaller than {:g}; drop --half, or use --scale or --normalize",
                    least_voxel));
}

/// The description, less the fields that no output has room for.
GridDescription stored_part(GridDescription description, const std::vector<std::filesystem::path>& outputs) {
    if (std::ranges::all_of(outputs, [](const auto& path) { return output_format(path).holds_one_field; })) {
        description.field.with_index = false;
        description.field.index_by = IndexKind::face;
        description.field.vectors = {};
    }
    return description;
}

/// Guesses low, because a GPU that starts in vain delays the end of the process.
void announce(const BakeJob& job, Baker& baker) {
    constexpr int64_t bytes_per_triangle = 60;
    std::error_code unreadable;
    const auto bytes = static_cast<int64_t>(std::filesystem::file_size(job.input, unreadable));
    const int32_t side = job.placement.resolution.value_or(0);
    if (unreadable || job.field.band > 0 || job.placement.fit) return;
    baker.expect(bytes / bytes_per_triangle, volume(job.placement.dims.value_or(Vec3i{side, side, side})));
}

}  // namespace

std::vector<std::filesystem::path> files_of(const std::filesystem::path& output, const FieldOptions& field) {
    std::vector<std::filesystem::path> files;
    if (const auto companions = output_format(output).companions) files = companions(output, field);
    files.push_back(output);
    std::ranges::sort(files);
    files.erase(std::unique(files.begin(), files.end()), files.end());
    return files;
}

void check_job(const BakeJob& job) {
    check_placement(job.placement);
    if (!job.field.with_index && job.field.index_by != IndexKind::face) {
        throw Error(Fault::usage, "--index cannot go with --no-index; drop one of them");
    }
    for (const auto& inputs : {files_of_mesh(job.input), job.other_inputs}) {
        for (const std::filesystem::path& input : inputs) {
            check_outputs(job.outputs, job.field, input);
            if (job.saved_mesh) refuse_to_overwrite(input, *job.saved_mesh);
        }
    }
    if (const auto voxel_size = fixed_voxel_size(job.placement)) check_voxel_size(job.outputs, *voxel_size);
    if (job.saved_mesh) check_saved_mesh(*job.saved_mesh);
}

JobMesh read_job_mesh(const BakeJob& job) {
    const Stopwatch stopwatch;
    JobMesh read{read_mesh(job.input, job.field.index_by), {}};
    const Bounds bounds = bounds_of(read.mesh);
    read.transform = naming_the_mesh(
        job, [&] { return transform_for(bounds, job.placement.normalize, job.placement.scale.value_or(1)); });
    transform_mesh(read.transform, read.mesh);
    read.bounds = {read.transform.apply(bounds.min), read.transform.apply(bounds.max)};
    read.read_seconds = stopwatch.seconds();
    return read;
}

GridDescription place_job(const BakeJob& job, const JobMesh& read) {
    const Placement placement = naming_the_mesh(job, [&] {
        return place_grid(job.placement, read.bounds, {job.field.offset, job.field.band});
    });
    naming_the_mesh(job, [&] { check_half(job.field, placement.grid); });
    return {placement.grid, job.field, placement.first_index, read.transform, read.mesh.labels.names};
}

JobReport bake_and_write(const BakeJob& job, const JobMesh& read, const GridDescription& description, Baker& baker,
                         const ProgressListener& on_progress) {
    const Stopwatch stopwatch;
    const Grid& grid = description.grid;
    const GridDescription stored = stored_part(description, job.outputs);
    std::optional<OutputSet> outputs;
    std::atomic<int64_t> samples_done = 0;
    const auto advance = [&](int64_t samples) {
        if (on_progress) on_progress(static_cast<double>(samples_done += samples) / static_cast<double>(grid.count()));
    };
    const auto start = [&] {
        outputs.emplace(job.outputs, stored);
        if (job.saved_mesh) write_obj(read.mesh, outputs->add_file(*job.saved_mesh));
        samples_done = 0;
        advance(0);
    };
    const ChunkSink sink = with_derived_fields(read.mesh, grid, stored.field, [&](const Chunk& chunk) {
        outputs->write(chunk);
        advance(chunk.box.count());
    });
    start();

    JobReport report;
    report.bake = baker.bake(read.mesh, grid, baker_options(stored.field), sink, start);
    report.outputs = outputs->commit();
    report.input = job.input;
    report.warnings = warnings_about(read.bounds, description, report.bake);
    report.triangles = read.mesh.triangle_count();
    report.made = description;
    report.read_seconds = read.read_seconds;
    report.total_seconds = read.read_seconds + stopwatch.seconds();
    return report;
}

JobReport run_bake_job(const BakeJob& job, Baker& baker, const ProgressListener& on_progress) {
    check_job(job);
    announce(job, baker);
    // What fails here fails again in the writer, which also does the loading if no thread can be started.
    std::vector<std::future<void>> loading;
    for (const std::filesystem::path& path : job.outputs) {
        if (const auto load = output_format(path).load_libraries) loading.push_back(std::async(load));
    }
    const JobMesh read = read_job_mesh(job);
    return bake_and_write(job, read, place_job(job, read), baker, on_progress);
}

}  // namespace sdfgrid

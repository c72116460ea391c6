#include "batch/bake_item.h"

#include <fmt/format.h>

#include <algorithm>
#include <new>

#include "base/error.h"
#include "batch/fingerprints.h"
#include "io/output_set.h"
#include "mesh/gltf_buffers.h"

namespace sdfgrid {
namespace {

namespace fs = std::filesystem;

using Status = ItemResult::Status;

ItemResult unbaked(Status status, const BatchItem& item, std::string error = {}) {
    ItemResult result{status, {}, std::move(error)};
    result.report.input = item.input;
    return result;
}

/// With one voxel size for all, a mesh in the wrong units would fill the disk, and so stop the other meshes too.
void refuse_outsize_grid(const BatchJob& batch, const BatchItem& item, const Grid& grid) {
    constexpr int64_t plausible_samples = int64_t{1} << 36;
    const PlacementOptions& placement = batch.placement;
    const bool follows_mesh = placement.voxel_size && !placement.dims && !placement.bounds;
    if (!follows_mesh || batch.field.band > 0 || grid.count() <= plausible_samples) return;
    if (static_cast<uintmax_t>(grid.count()) <= fs::space(batch.out_dir).capacity) return;
    throw Error(Fault::input,
                fmt::format("{}: its grid of {} x {} x {} samples is larger than the disk; check its units "
                            "against --voxel-size",
                            item.input.string(), grid.dims.x, grid.dims.y, grid.dims.z));
}

std::optional<ItemResult> bake_or_throw(const BatchJob& batch, const BatchItem& item, const OutFolder& folder,
                                        Baker& baker, const Admission& admit) {
    BakeJob job = batch.job_for(item);
    std::optional<JobMesh> read;
    if (has_outside_buffers(job.input)) read = read_job_mesh(job);
    // Taken before the mesh is read, it cannot vouch for an edit that the bake did not see.
    const std::string fingerprint = read ? mesh_fingerprint(*read) : file_fingerprint(job.input);
    check_outputs(job.outputs, job.field, job.input);

    std::vector<fs::path> kept;
    std::erase_if(job.outputs, [&](const fs::path& output) {
        if (!batch.skip_existing || !folder.is_current(output, fingerprint)) return false;
        std::ranges::copy(files_of(output, job.field), std::back_inserter(kept));
        return true;
    });

    ItemResult result = unbaked(job.outputs.empty() ? Status::skipped : Status::ok, item);
    if (result.status == Status::ok) {
        if (!read) read = read_job_mesh(job);
        const GridDescription description = place_job(job, *read);
        refuse_outsize_grid(batch, item, description.grid);
        if (!admit(read->mesh.triangle_count(), description.grid.count())) return std::nullopt;
        create_folder(job.outputs.front().parent_path());
        result.report = bake_and_write(job, *read, description, baker);
        for (const fs::path& output : job.outputs) folder.record(output, fingerprint);
    }
    std::ranges::copy(kept, std::back_inserter(result.report.outputs));
    return result;
}

}  // namespace

std::optional<ItemResult> bake_item(const BatchJob& batch, const BatchItem& item, const OutFolder& folder, Baker& baker,
                                    const Admission& admit) {
    if (!item.problem.empty()) return unbaked(Status::bad_input, item, item.problem);
    try {
        return bake_or_throw(batch, item, folder, baker, admit);
    } catch (const std::exception&) {
        const Error error = current_error();
        const std::string prefix = item.input.string() + ":", message = error.what();
        return unbaked(error.fault() == Fault::system ? Status::system_failure : Status::bad_input, item,
                       message.starts_with(prefix) ? message : prefix + " " + message);
    }
}

}  // namespace sdfgrid

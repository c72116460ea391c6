#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>

#include "command.h"
#include "console.h"
#include "geom/vec_text.h"
#include "grid_options.h"
#include "io/grid_description.h"
#include "job/bake_job.h"
#include "job/job_json.h"
#include "progress_bar.h"
#include "run_settings.h"
#include "threads.h"

namespace sdfgrid::cli {
namespace {

struct BakeRequest {
    BakeJob job;
    RunSettings settings;
};

OptionGroup file_options(BakeJob& job) {
    return {"Files",
            {
                {.names = "MESH",
                 .value = "MESH",
                 .help = "The mesh to read: .obj, .stl, .ply, .off, .gltf, .glb, .fbx or .dae",
                 .take = [&](const std::string& path) { job.input = path; },
                 .required = true},
                {.names = "-o,--output",
                 .value = "OUT",
                 .help = "A grid to write: .vdb, .nvdb, .raw, .npy, .nrrd or .sdf; may be repeated",
                 .take = [&](const std::string& path) { job.outputs.emplace_back(path); },
                 .required = true,
                 .repeatable = true},
                {.names = "--save-mesh",
                 .value = "OUT.obj",
                 .help = "Also write the triangles, as the index numbers them and in the grid's units",
                 .take = [&](const std::string& path) { job.saved_mesh = path; }},
            }};
}

/// What the tidy-up for the sign met.
std::string findings(const Defects& defects) {
    std::vector<std::string> found;
    const auto note = [&](int64_t count, std::string_view thing) {
        if (count > 0) found.push_back(fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s"));
    };
    if (defects.open_edges == 0) found.emplace_back("closed");
    note(defects.open_edges, "open edge");
    note(defects.flipped_faces, "flipped face");
    note(defects.repeated_faces, "repeated face");
    note(defects.inner_faces, "inner face");
    return fmt::to_string(fmt::join(found, ", "));
}

/// Empty if the mesh is as the file has it.
std::string transform_line(const MeshTransform& transform) {
    const bool moved = transform.centre != Vec3d{0, 0, 0};
    if (!moved && transform.scale == 1) return "";
    return fmt::format("scaled    by {}{}\n", transform.scale,
                       moved ? fmt::format(", after moving {} to zero", transform.centre) : "");
}

std::string summary(const JobReport& report) {
    const Grid& grid = report.made.grid;
    const FieldOptions& field = report.made.field;
    const BakeReport& bake = report.bake;
    const bool cubic = grid.voxel_size.x == grid.voxel_size.y && grid.voxel_size.x == grid.voxel_size.z;
    std::string text = fmt::format("mesh      {}, {} triangles\n", printable(report.input.string()), report.triangles);
    text += transform_line(report.made.transform);
    if (field.is_signed) text += fmt::format("surface   {}\n", findings(bake.defects));
    // With every digit, so that it can be pasted into another command.
    text += fmt::format("grid      --dims {} --voxel-size {} --origin {}\n", grid.dims,
                        cubic ? fmt::to_string(grid.voxel_size.x) : fmt::to_string(grid.voxel_size), grid.origin);
    text +=
        fmt::format("distance  {:g} to {:g}, {}\n", bake.min, bake.max,
                    has_inside(field) ? fmt::format("{} of {} samples inside", bake.inside, grid.count()) : "unsigned");
    if (field.band > 0) {
        text +=
            fmt::format("band      {:g} voxels, or {:g} units, on each side\n", field.band, band_limit(field, grid));
    }
    for (const auto& output : report.outputs) text += fmt::format("wrote     {}\n", printable(output.string()));
    return text + fmt::format("time      {:.3f} s on {}\n", report.total_seconds, bake.device);
}

JobReport bake_with_progress(const BakeRequest& request) {
    JobReport report;
    ProgressBar bar(!request.settings.quiet);
    run_on_threads(request.settings.threads, [&] {
        Baker baker(request.settings.run);
        report = run_bake_job(request.job, baker, [&](double share) { bar.update(share); });
    });
    return report;
}

int bake(const BakeRequest& request) {
    JobReport report = bake_with_progress(request);
    if (request.settings.devices.size() > 1) {
        report.warnings.push_back(fmt::format("one bake runs on one GPU, so only {} was used", report.bake.device));
    }
    for (const std::string& warning : report.warnings) complain("warning", warning);
    if (request.settings.json) {
        print(json_line(report) + "\n");
    } else if (!request.settings.quiet) {
        print(summary(report));
    }
    return 0;
}

}  // namespace

Command bake_command() {
    const auto request = std::make_shared<BakeRequest>();
    return {"bake",
            "Turn a mesh into grids of signed distance and nearest triangle",
            {file_options(request->job), placement_options(request->job.placement, request->job.other_inputs),
             field_options(request->job.field), running_options(request->settings)},
            "  sdfgrid bake mesh.obj -n 256 -o mesh.vdb\n"
            "  sdfgrid bake mesh.obj --voxel-size 0.01 --unsigned --no-index -o mesh.raw\n"
            "  sdfgrid bake mesh.obj -n 512 --fit --band 3 -o mesh.vdb\n"
            "  sdfgrid bake mesh.obj --normalize --bounds -1,-1,-1,1,1,1 -n 64 --field gradient -o mesh.raw\n"
            "  sdfgrid bake mesh.obj --offset 0.05 --invert -o mesh.raw\n"
            "  sdfgrid bake mesh.obj --origin -1,-1,-1 --voxel-size 0.02 --dims 101,101,101 -o a.vdb -o a.raw --json",
            [request] { return bake(*request); }};
}

}  // namespace sdfgrid::cli

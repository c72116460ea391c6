#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>
#include <numeric>

#include "base/error.h"
#include "base/json.h"
#include "command.h"
#include "console.h"
#include "geom/vec_text.h"
#include "progress_bar.h"
#include "run_settings.h"
#include "threads.h"
#include "values.h"
#include "verify/verify.h"

namespace sdfgrid::cli {
namespace {

using verify::Flaw;
using verify::Report;

struct VerifySettings {
    verify::Request request;
    RunSettings running;
};

int64_t parse_count(const std::string& text) {
    if (text == "all") return verify::every_sample;
    const auto count = parse_number<int32_t>(text);
    if (count >= 1 && count <= verify::max_chosen_samples) return count;
    throw Error(Fault::usage, fmt::format("must be from 1 to {}, or all, not {}", verify::max_chosen_samples, text));
}

double finite(double value) {
    if (!std::isfinite(value)) throw Error(Fault::usage, fmt::format("must be finite, not {}", value));
    return value;
}

double positive(double value) {
    if (finite(value) <= 0) throw Error(Fault::usage, fmt::format("must be above 0, not {}", value));
    return value;
}

Vec3d each(double (*check)(double), Vec3d values) { return {check(values.x), check(values.y), check(values.z)}; }

OptionGroup stated_options(verify::StatedOptions& stated) {
    using Text = const std::string&;
    return {"For a file that does not record them",
            {{"--origin", "X,Y,Z", "Where sample (0, 0, 0) lies",
              [&](Text text) { stated.origin = each(finite, parse_triple<double>(text)); }},
             {"--voxel-size", "H", "The step between samples, or HX,HY,HZ",
              [&](Text text) { stated.voxel_size = each(positive, parse_one_or_three(text)); }},
             flag("--unsigned", "The distances have no sign", stated.is_unsigned),
             flag("--invert", "They are positive inside", stated.invert),
             {"--offset", "D", "D was subtracted from them",
              [&](Text text) { stated.offset = finite(parse_number<double>(text)); }},
             {"--band", "W", "Beyond W voxels, only their sign counts",
              [&](Text text) { stated.band = positive(parse_number<double>(text)); }},
             flag("--normalize", "The mesh was centred, with its longest side on [-1, 1]", stated.normalize),
             {"--scale", "S", "The mesh was then scaled by S",
              [&](Text text) { stated.scale = positive(parse_number<double>(text)); }}}};
}

int64_t flaw_count(const Report& report) {
    return std::accumulate(report.flaw_counts.begin(), report.flaw_counts.end(), int64_t{0});
}

std::string_view kind_of(const Flaw& flaw) { return verify::flaw_kind_names[static_cast<size_t>(flaw.kind)]; }

Json flaw_json(const Flaw& flaw) {
    const auto numbers = [&](const std::vector<double>& values) {
        if (flaw.kind == verify::FlawKind::index) return Json(static_cast<int32_t>(values[0]));
        return values.size() == 1 ? Json(values[0]) : Json(values);
    };
    return {{"kind", kind_of(flaw)},        {"sample", json_of(flaw.sample)},     {"position", json_of(flaw.position)},
            {"found", numbers(flaw.found)}, {"expected", numbers(flaw.expected)}, {"note", flaw.note}};
}

Json report_json(const verify::Request& request, const Report& report) {
    Json counts = Json::object(), flaws = Json::array();
    for (size_t kind = 0; kind < report.flaw_counts.size(); ++kind) {
        counts[std::string(verify::flaw_kind_names[kind])] = report.flaw_counts[kind];
    }
    for (const Flaw& flaw : report.first_flaws) flaws.push_back(flaw_json(flaw));
    return {
        {"grid", request.grid.string()}, {"mesh", request.mesh.string()}, {"ok", flaw_count(report) == 0},
        {"samples", report.samples},     {"checked", report.checked},     {"undecided_signs", report.undecided_signs},
        {"tolerance", report.tolerance}, {"max_error", report.max_error}, {"faults", flaw_count(report)},
        {"faults_by_kind", counts},      {"first_faults", flaws}};
}

std::string flaw_text(const Flaw& flaw) {
    return fmt::format("  {} at sample {} (position {:.12g}): found {:.9g}, expected {:.9g}{}{}\n", kind_of(flaw),
                       flaw.sample, flaw.position, fmt::join(flaw.found, ","), fmt::join(flaw.expected, ","),
                       flaw.note.empty() ? "" : "; ", flaw.note);
}

std::string report_text(const verify::Request& request, const Report& report) {
    const int64_t flaws = flaw_count(report);
    std::string text = fmt::format("{} is {} for {}\n", printable(request.grid.string()),
                                   flaws == 0 ? "right" : "wrong", printable(request.mesh.string()));
    text += fmt::format("checked   {} of {} samples\nerror     {:.3g} at most; {:.3g} is allowed, plus rounding\n",
                        report.checked, report.samples, report.max_error, report.tolerance);
    if (flaws == 0) return text;
    std::vector<std::string> counts;
    for (size_t kind = 0; kind < report.flaw_counts.size(); ++kind) {
        if (report.flaw_counts[kind] == 0) continue;
        counts.push_back(fmt::format("{} {}", report.flaw_counts[kind], verify::flaw_kind_names[kind]));
    }
    text += fmt::format("faults    {}\n", fmt::join(counts, ", "));
    for (const Flaw& flaw : report.first_flaws) text += flaw_text(flaw);
    if (report.records_options) return text;
    return text + "The file does not record how it was made. To state that, or to give a --tolerance, see --help.\n";
}

int run_verify(const VerifySettings& settings) {
    const verify::Request& request = settings.request;
    const RunSettings& running = settings.running;
    Report report;
    run_on_threads(running.threads, [&] {
        ProgressBar bar(!running.quiet);
        report = verify::verify_grid(request, [&](double share) { bar.update(share); });
    });
    const bool is_right = flaw_count(report) == 0;
    if (running.json) {
        print(json_text(report_json(request, report)) + "\n");
    } else if (!running.quiet || !is_right) {
        print(report_text(request, report));
    }
    return is_right ? 0 : 1;
}

}  // namespace

Command verify_command() {
    using Text = const std::string&;
    const auto settings = std::make_shared<VerifySettings>();
    verify::Request& request = settings->request;
    return {"verify",
            "Check a grid against its mesh, by all pairs in double precision",
            {{"Files",
              {{"GRID", "FILE", "The grid", [&](Text name) { request.grid = name; }, true},
               {"MESH", "FILE", "The mesh that it was made from", [&](Text name) { request.mesh = name; }, true}}},
             {"Checking",
              {{"--count", "K", "Samples to check, or all (default: about a second's worth)",
                [&](Text text) { request.count = parse_count(text); }},
               {"--tolerance", "T", "Forgive errors up to this length (default: what bake promises)",
                [&](Text text) { request.tolerance = parse_tolerance(text); }}}},
             stated_options(request.stated),
             host_running_options(settings->running)},
            "  sdfgrid verify mesh.vdb mesh.obj\n"
            "  sdfgrid verify other.npy mesh.obj --origin -1,-1,-1 --voxel-size 0.02 --tolerance 1e-3",
            [settings] { return run_verify(*settings); }};
}

}  // namespace sdfgrid::cli

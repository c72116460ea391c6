#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <memory>

#include "base/error.h"
#include "base/stopwatch.h"
#include "batch/batch.h"
#include "batch/overwrites.h"
#include "batch_report.h"
#include "command.h"
#include "console.h"
#include "grid_options.h"
#include "io/grid_formats.h"
#include "progress_bar.h"
#include "run_settings.h"
#include "threads.h"
#include "values.h"

namespace sdfgrid::cli {
namespace {

namespace fs = std::filesystem;

struct BatchRequest {
    std::vector<fs::path> inputs, lists;
    std::optional<fs::path> root;
    std::optional<std::string> report;
    Shard shard;
    BatchJob batch;
    RunSettings settings;
};

const std::string& parse_path(const std::string& text) {
    if (text.empty()) throw Error(Fault::usage, "the path is empty");
    return text;
}

Shard parse_shard(std::string_view text) {
    const size_t slash = text.find('/');
    if (slash == std::string_view::npos) throw Error(Fault::usage, fmt::format("expected K/N, not '{}'", text));
    const Shard shard{parse_number<int32_t>(text.substr(0, slash)), parse_number<int32_t>(text.substr(slash + 1))};
    if (shard.number < 0 || shard.number >= shard.count) {
        throw Error(Fault::usage, fmt::format("K counts from 0 and must be less than N, not {}", text));
    }
    return shard;
}

void take_format(BatchJob& batch, std::string_view name) {
    if (name.starts_with('.')) name.remove_prefix(1);
    const std::vector<std::string_view> names = output_format_names();
    const std::string extension = fmt::format(".{}", names.at(parse_choice(name, names)));
    if (std::ranges::count(batch.extensions, extension) == 0) batch.extensions.push_back(extension);
}

void take_list(BatchRequest& request, const std::string& path) {
    request.lists.emplace_back(path);
    request.batch.other_inputs.emplace_back(path == "-" ? "/dev/stdin" : path);
}

OptionGroup file_options(BatchRequest& request) {
    return {
        "Files",
        {
            {.names = "INPUT",
             .value = "INPUT",
             .help = "Meshes, and folders to search for meshes at any depth",
             .take = [&](const std::string& path) { request.inputs.emplace_back(parse_path(path)); },
             .repeatable = true},
            {.names = "--list",
             .value = "FILE",
             .help = "Further inputs, one a line; - for standard input",
             .take = [&](const std::string& path) { take_list(request, parse_path(path)); },
             .repeatable = true},
            {.names = "--out-dir",
             .value = "DIR",
             .help = "Where the grids go, in a mirror of the folder tree",
             .take = [&](const std::string& path) { request.batch.out_dir = parse_path(path); },
             .required = true},
            {"--root", "DIR", "Mirror the tree from this folder down, also for meshes named one by one",
             [&](const std::string& path) { request.root = parse_path(path); }},
            offering(output_format_names(), {.names = "--format",
                                             .value = "NAME",
                                             .help = "vdb (default), nvdb, raw, npy, nrrd or sdf; may be repeated",
                                             .take = [&](const std::string& name) { take_format(request.batch, name); },
                                             .repeatable = true}),
            flag("--skip-existing", "Keep outputs that are whole, and made from the same mesh and options",
                 request.batch.skip_existing),
            {"--shard", "K/N", "Take only share K of N, counted from 0",
             [&](const std::string& text) { request.shard = parse_shard(text); }},
            {"--report", "FILE", "Write a line of JSON for each mesh; {shard} in the name becomes K",
             [&](const std::string& path) { request.report = parse_path(path); }},
            {"--save-mesh", "OUT.obj", "Not for a batch: use bake",
             [](const std::string&) {
                 throw Error(Fault::usage, "it names one file, and a batch has many meshes; use bake for it");
             }},
        }};
}

std::vector<BatchItem> items_of(const BatchRequest& request) {
    if (request.inputs.empty() && request.lists.empty()) {
        throw Error(Fault::usage, "no input given; name meshes or folders, or a --list of them");
    }
    std::vector<fs::path> inputs = request.inputs;
    for (const fs::path& list : request.lists) std::ranges::move(read_list(list), std::back_inserter(inputs));
    std::vector<BatchItem> items = find_meshes(inputs, request.root);
    if (items.empty()) {
        const fs::path& first = request.inputs.empty() ? request.lists.front() : request.inputs.front();
        throw Error(Fault::input, fmt::format("{}: no meshes found; check the path", first.string()));
    }
    return items;
}

std::optional<fs::path> report_path(const BatchRequest& request) {
    constexpr std::string_view placeholder = "{shard}";
    if (!request.report) return std::nullopt;
    std::string name = *request.report;
    for (size_t at = 0; (at = name.find(placeholder, at)) != std::string::npos;) {
        name.replace(at, placeholder.size(), std::to_string(request.shard.number));
    }
    return name;
}

void tell_of(const ItemResult& result, ProgressBar& bar) {
    if (!result.error.empty() || !result.report.warnings.empty()) bar.erase();
    if (!result.error.empty()) complain("error", result.error);
    for (const std::string& warning : result.report.warnings) {
        complain("warning", fmt::format("{}: {}", result.report.input.string(), warning));
    }
}

int bake_all(const BatchRequest& request) {
    const Stopwatch stopwatch;
    const RunSettings& settings = request.settings;
    const Resources resources{settings.run, settings.devices, tbb::this_task_arena::max_concurrency()};
    std::vector<BatchItem> items = items_of(request);
    check_batch(request.batch, items, resources);
    refuse_overwrites(request.batch, items, report_path(request));
    BatchReport report(report_path(request));
    const OutFolder folder(request.batch, items);
    std::erase_if(items, [&](const BatchItem& item) { return !request.shard.has(item); });

    ProgressBar bar(!settings.quiet);
    bar.count_meshes(0, 0, std::ssize(items));
    run_batch(request.batch, items, folder, resources, [&](const ItemResult& result) {
        tell_of(result, bar);
        report.add(result);
        bar.count_meshes(report.finished(), report.skipped(), std::ssize(items));
    });
    bar.erase();
    report.close();
    if (settings.json) {
        print(report.json_summary(stopwatch.seconds()));
    } else if (!settings.quiet) {
        print(report.summary(stopwatch.seconds()));
    }
    return report.exit_code();
}

}  // namespace

Command batch_command() {
    const auto request = std::make_shared<BatchRequest>();
    return {"batch",
            "Bake many meshes in one process",
            {file_options(*request), placement_options(request->batch.placement, request->batch.other_inputs),
             field_options(request->batch.field), running_options(request->settings)},
            "  sdfgrid batch meshes --out-dir grids\n"
            "  sdfgrid batch meshes --out-dir grids --format npy --normalize -n 64 --skip-existing\n"
            "  sdfgrid batch --list train.txt --root meshes --out-dir grids --device cuda:0,1\n"
            "  sdfgrid batch meshes --out-dir grids --shard 3/8 --report 'report-{shard}.jsonl'",
            [request] {
                if (request->batch.extensions.empty()) take_format(request->batch, "vdb");
                int exit_code = 0;
                run_on_threads(request->settings.threads, [&] { exit_code = bake_all(*request); });
                return exit_code;
            }};
}

}  // namespace sdfgrid::cli

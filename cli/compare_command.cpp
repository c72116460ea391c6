#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>

#include "analyze/compare_folders.h"
#include "base/json.h"
#include "command.h"
#include "console.h"
#include "geom/vec_text.h"
#include "run_settings.h"
#include "threads.h"
#include "values.h"

namespace sdfgrid::cli {
namespace {

namespace fs = std::filesystem;

constexpr int found_difference = 1;

struct CompareRequest {
    fs::path a, b;
    CompareOptions options;
    RunSettings settings;
};

Json comparison_json(const Comparison& result) {
    const SampleDifferences found = result.samples.value_or(SampleDifferences{});
    const auto measured = [&](const Json& value) { return result.samples ? value : Json(); };
    return {{"agree", result.agree()},
            {"differences", result.differences},
            {"explanation", result.explanation.empty() ? Json() : Json(result.explanation)},
            {"notes", result.notes},
            {"fields", result.fields},
            {"samples", measured(result.grid.count())},
            {"max_abs", measured(found.max_abs)},
            {"at", measured(json_of(found.at))},
            {"position", measured(json_of(result.grid.position(found.at)))},
            {"rms", result.samples ? Json(result.rms()) : Json()},
            {"distance_mismatches", measured(found.distances.count)},
            {"sign_flips", measured(found.sign_flips.count)},
            {"not_finite", measured(found.not_finite.count)},
            {"index_mismatches", measured(found.indices.count)}};
}

/// The lines below a pair's heading.
std::string details_text(const Comparison& result) {
    std::vector<std::string> lines = result.differences;
    if (const auto& found = result.samples; found && found->max_abs > 0 && std::isfinite(found->max_abs)) {
        lines.push_back(fmt::format("largest difference {:.6g} at sample {} (position {:.6g}); RMS {:.6g}",
                                    found->max_abs, found->at, result.grid.position(found->at), result.rms()));
    }
    if (!result.explanation.empty()) lines.push_back("this looks like " + result.explanation);
    lines.insert(lines.end(), result.notes.begin(), result.notes.end());
    std::string text;
    for (const std::string& line : lines) text += fmt::format("  {}\n", printable(line));
    return text;
}

std::string pair_text(const fs::path& a, const fs::path& b, const Comparison& result) {
    const std::string verdict =
        result.agree() ? fmt::format("agree in {} at {} samples", fmt::join(result.fields, ", "), result.grid.count())
                       : "differ";
    return fmt::format("{} and {} {}\n{}", printable(a.string()), printable(b.string()), verdict, details_text(result));
}

void report(const CompareRequest& request, const Json& facts, const std::string& text) {
    if (request.settings.json) {
        Json json{{"a", request.a.string()}, {"b", request.b.string()}};
        json.update(facts);
        print(json_text(json) + "\n");
    } else if (!request.settings.quiet) {
        print(text);
    }
}

int compare_two_files(const CompareRequest& request) {
    const Comparison result = compare_grids(request.a, request.b, request.options);
    report(request, comparison_json(result), pair_text(request.a, request.b, result));
    return result.agree() ? 0 : found_difference;
}

Json entry_json(const FolderEntry& entry) {
    const auto name = [](const fs::path& path) { return path.empty() ? Json() : Json(path.string()); };
    Json json{{"a", name(entry.a)}, {"b", name(entry.b)}};
    json.update(comparison_json(entry.comparison));
    json["agree"] = entry.agree();
    json["error"] = entry.error ? Json(entry.error->what()) : Json();
    return json;
}

int compare_two_folders(const CompareRequest& request) {
    if (request.options.diff) throw Error(Fault::usage, "--diff takes two grids, not two folders");
    const std::vector<FolderEntry> entries = compare_folders(request.a, request.b, request.options);
    Json grids = Json::array();
    std::string text;
    int code = 0;
    for (const FolderEntry& entry : entries) {
        grids.push_back(entry_json(entry));
        if (entry.error) {
            complain("error", entry.error->what());
            code = std::max(code, static_cast<int>(entry.error->fault()));
        } else if (!entry.agree()) {
            text += fmt::format("{}\n{}", printable(entry.name().string()), details_text(entry.comparison));
            code = std::max(code, found_difference);
        }
    }
    const auto agreeing = std::ranges::count_if(entries, &FolderEntry::agree);
    report(request, {{"agree", code == 0}, {"agreeing", agreeing}, {"grids", grids}},
           text + fmt::format("{} of {} grids agree\n", agreeing, entries.size()));
    return code;
}

bool is_folder(const fs::path& path) {
    std::error_code error;
    const bool answer = fs::is_directory(path, error);
    if (error) throw Error(Fault::input, fmt::format("{}: cannot open it: {}", path.string(), error.message()));
    return answer;
}

int run_compare(const CompareRequest& request) {
    const bool are_folders = is_folder(request.a);
    if (are_folders != is_folder(request.b)) {
        throw Error(Fault::usage, fmt::format("only one of {} and {} is a folder; give two grids or two folders",
                                              request.a.string(), request.b.string()));
    }
    int code = 0;
    run_on_threads(request.settings.threads,
                   [&] { code = are_folders ? compare_two_folders(request) : compare_two_files(request); });
    return code;
}

}  // namespace

Command compare_command() {
    const auto request = std::make_shared<CompareRequest>();
    CompareOptions& options = request->options;
    const OptionGroup files{
        "Files",
        {{"A", "GRID", "A grid, or a folder of grids", [request](const std::string& name) { request->a = name; }, true},
         {"B", "GRID", "The other", [request](const std::string& name) { request->b = name; }, true},
         {"--diff", "OUT", "Write A minus B, as a grid or a PNG",
          [&](const std::string& name) { options.diff = name; }}}};
    const OptionGroup rules{
        "What may differ",
        {{"--tolerance", "T", "Forgive distances within this length, and skip indices unless --mesh is given",
          [&](const std::string& text) { options.tolerance = parse_tolerance(text); }},
         {"--mesh", "MESH", "Let indices differ where they name equally near triangles of this mesh",
          [&](const std::string& name) { options.mesh = name; }},
         flag("--ignore-index", "Skip indices", options.ignore_index)}};
    return {"compare",
            "Check whether two grids, or two folders of grids, agree",
            {files, rules, host_running_options(request->settings)},
            "  sdfgrid compare golden.vdb today.vdb\n"
            "  sdfgrid compare ours.npy theirs.sdf --tolerance 1e-4 --diff where.png\n"
            "  sdfgrid compare golden/ today/ --json",
            [request] { return run_compare(*request); }};
}

}  // namespace sdfgrid::cli

#include "batch/overwrites.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/atomic_file.h"
#include "base/error.h"
#include "io/output_set.h"
#include "mesh/gltf_buffers.h"

namespace sdfgrid {
namespace {

namespace fs = std::filesystem;

/// With every link followed, as far as the path exists.
fs::path real_path(const fs::path& path) {
    std::error_code unreachable;
    return fs::weakly_canonical(fs::absolute(path, unreachable), unreachable);
}

bool is_within(const fs::path& path, const fs::path& folder) {
    const fs::path way = path.lexically_relative(folder);
    return !way.empty() && *way.begin() != "..";
}

/// Finds the few outputs that could be a given file, so that the others need no look at the disk.
class OutputsByName {
public:
    OutputsByName(const BatchJob& batch, const std::vector<BatchItem>& items) : batch_(batch) {
        for (const BatchItem& item : items) items_.emplace(fs::path(item.name).filename(), &item);
    }

    /// Every file of a mesh is its name and further extensions.
    std::vector<fs::path> named_like(const fs::path& file) const {
        std::vector<fs::path> outputs;
        for (fs::path start : {file.filename(), real_path(file).filename()}) {
            while (start.has_extension()) {
                for (auto [item, end] = items_.equal_range(start.replace_extension()); item != end; ++item) {
                    std::ranges::move(batch_.job_for(*item->second).outputs, std::back_inserter(outputs));
                }
            }
        }
        return outputs;
    }

private:
    const BatchJob& batch_;
    std::multimap<std::string, const BatchItem*> items_;
};

/// The inputs that need not have the extension of a mesh, and so could have that of an output.
std::vector<fs::path> inputs_of_any_name(const BatchJob& batch, const std::vector<BatchItem>& items,
                                         const std::optional<fs::path>& report) {
    const fs::path out_dir = real_path(batch.out_dir), real_report = report ? real_path(*report) : fs::path();
    std::vector<fs::path> inputs = batch.other_inputs;
    for (const BatchItem& item : items) {
        if (std::error_code missing; fs::is_symlink(item.input, missing)) inputs.push_back(item.input);
        if (!has_gltf_extension(item.input)) continue;
        // A scene's buffers lie in its folder or below, so most scenes need not be opened.
        const fs::path folder = real_path(folder_of(item.input));
        if (is_within(out_dir, folder) || is_within(folder, out_dir) || is_within(real_report, folder)) {
            std::ranges::move(files_of_mesh(item.input), std::back_inserter(inputs));
        }
    }
    return inputs;
}

void refuse_report_among(const std::vector<fs::path>& outputs, const FieldOptions& field, const fs::path& report) {
    for (const fs::path& output : outputs) {
        for (const fs::path& file : files_of(output, field)) {
            if (real_path(file) != real_path(report)) continue;
            throw Error(Fault::usage,
                        fmt::format("{}: a grid needs this file; give the report another name", report.string()));
        }
    }
}

}  // namespace

void refuse_overwrites(const BatchJob& batch, const std::vector<BatchItem>& items,
                       const std::optional<fs::path>& report) {
    const OutputsByName outputs(batch, items);
    const std::vector<fs::path> inputs = inputs_of_any_name(batch, items, report);
    for (const fs::path& input : inputs) check_outputs(outputs.named_like(input), batch.field, input);
    if (!report) return;
    refuse_report_among(outputs.named_like(*report), batch.field, *report);
    if (std::error_code missing; !fs::is_regular_file(*report, missing)) return;
    for (const fs::path& input : inputs) refuse_to_overwrite(input, *report);
    for (const BatchItem& item : items) refuse_to_overwrite(item.input, *report);
}

}  // namespace sdfgrid

#include "batch/name_clashes.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "base/error.h"

namespace sdfgrid {
namespace {

namespace fs = std::filesystem;

using ItemsByName = std::unordered_map<std::string_view, const BatchItem*>;

[[noreturn]] void refuse(const BatchItem& first, const BatchItem& second, const fs::path& output) {
    const bool are_neighbours = first.input.parent_path() == second.input.parent_path();
    throw Error(Fault::usage,
                fmt::format("{} and {} would both write {}; rename one, or {}", first.input.string(),
                            second.input.string(), output.string(),
                            are_neighbours ? "give each its own --out-dir" : "keep their folders apart with --root"));
}

/// Every file of a mesh is its name and further extensions, so only a mesh named by the start of `name` can be a rival.
void claim(const BatchJob& batch, const ItemsByName& by_name, const BatchItem& item, const fs::path& name) {
    for (fs::path start = name; start.has_extension();) {
        const auto rival = by_name.find(start.replace_extension().native());
        if (rival == by_name.end() || rival->second == &item) continue;
        const fs::path wanted = batch.out_dir / name;
        for (const fs::path& output : batch.job_for(*rival->second).outputs) {
            if (std::ranges::count(files_of(output, batch.field), wanted) > 0) refuse(*rival->second, item, wanted);
        }
    }
}

}  // namespace

void refuse_name_clashes(const BatchJob& batch, const std::vector<BatchItem>& items) {
    ItemsByName by_name;
    for (const BatchItem& item : items) {
        if (!item.problem.empty()) continue;
        const auto [known, is_new] = by_name.emplace(item.name, &item);
        if (!is_new) refuse(*known->second, item, batch.job_for(item).outputs.front());
    }
    for (const BatchItem& item : items) {
        for (const std::string& extension : batch.extensions) claim(batch, by_name, item, item.name + extension);
        for (fs::path name = item.name; name.has_parent_path();) {
            name = name.parent_path();
            claim(batch, by_name, item, name);
        }
    }
}

}  // namespace sdfgrid

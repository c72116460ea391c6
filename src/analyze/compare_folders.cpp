#include "analyze/compare_folders.h"

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/parallel.h"
#include "base/text.h"

namespace sdfgrid {
namespace {

namespace fs = std::filesystem;

/// Each pair of larger files gets all threads to itself, which bounds the memory.
constexpr uintmax_t side_by_side_bytes = 16 << 20;

/// `name` leads from the folder to another below it.
void refuse_loop(const fs::path& folder, const fs::path& name) {
    for (fs::path above = name; !above.empty();) {
        above = above.parent_path();
        if (!fs::equivalent(folder / above, folder / name)) continue;
        throw Error(Fault::input,
                    fmt::format("{}: this link leads to a folder that holds it; remove it", (folder / name).string()));
    }
}

/// Links are followed, since a grid that went unseen could not fail.
std::vector<fs::path> grid_files_in(const fs::path& folder) {
    std::vector<fs::path> names;
    try {
        fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink);
        for (; entry != fs::end(entry); ++entry) {
            if (entry->path().filename().native().starts_with('.')) {
                entry.disable_recursion_pending();
            } else if (std::error_code broken_link; entry->is_directory(broken_link)) {
                refuse_loop(folder, entry->path().lexically_relative(folder));
            } else if (has_grid_extension(entry->path())) {
                names.push_back(entry->path().lexically_relative(folder));
            }
        }
    } catch (const fs::filesystem_error& error) {
        throw Error(Fault::input,
                    fmt::format("{}: cannot list all of this folder: {}", folder.string(), error.code().message()));
    }
    return names;
}

/// A file that cannot be opened has none. Its fault is reported when it is compared.
std::vector<fs::path> companions_of(const fs::path& file) {
    // To open this format is to parse all of it, and it always stands alone.
    if (extension_of(file) == ".sdf") return {};
    try {
        std::vector<fs::path> files = open_grid(file)->stored().files;
        std::erase(files, file);
        return files;
    } catch (const Error&) {
        return {};
    }
}

std::set<fs::path> grids_in(const fs::path& folder) {
    const std::vector<fs::path> names = grid_files_in(folder);
    std::vector<std::vector<fs::path>> companions(names.size());
    parallel_each(std::ssize(names), 1, [&](int64_t i) { companions[i] = companions_of(folder / names[i]); });
    std::set<fs::path> grids(names.begin(), names.end());
    for (const std::vector<fs::path>& files : companions) {
        for (const fs::path& file : files) grids.erase(file.lexically_relative(folder).lexically_normal());
    }
    return grids;
}

std::vector<FolderEntry> find_partners(const std::set<fs::path>& in_a, const std::set<fs::path>& in_b) {
    std::vector<FolderEntry> entries;
    std::map<fs::path, std::array<std::vector<fs::path>, 2>> unmatched;
    for (const fs::path& name : in_a) {
        if (in_b.contains(name)) {
            entries.push_back({name, name});
        } else {
            unmatched[fs::path(name).replace_extension()][0].push_back(name);
        }
    }
    for (const fs::path& name : in_b) {
        if (!in_a.contains(name)) unmatched[fs::path(name).replace_extension()][1].push_back(name);
    }
    for (const auto& [stem, names] : unmatched) {
        if (names[0].size() == 1 && names[1].size() == 1) {
            entries.push_back({names[0][0], names[1][0]});
            continue;
        }
        for (const fs::path& name : names[0]) entries.push_back({.a = name});
        for (const fs::path& name : names[1]) entries.push_back({.b = name});
    }
    std::ranges::sort(entries, {}, &FolderEntry::name);
    return entries;
}

bool is_small(const fs::path& file) {
    std::error_code unreadable;
    return fs::file_size(file, unreadable) <= side_by_side_bytes;
}

}  // namespace

std::vector<FolderEntry> compare_folders(const fs::path& a, const fs::path& b, const CompareOptions& options) {
    std::vector<FolderEntry> entries = find_partners(grids_in(a), grids_in(b));
    if (entries.empty()) {
        throw Error(Fault::input, fmt::format("no grids in {} or in {}; check the names", a.string(), b.string()));
    }
    const auto compare = [&](FolderEntry& entry) {
        try {
            entry.comparison = compare_grids(a / entry.a, b / entry.b, options);
        } catch (const Error& error) {
            entry.error = error;
        }
    };
    std::vector<FolderEntry*> small;
    for (FolderEntry& entry : entries) {
        if (entry.a.empty() || entry.b.empty()) {
            entry.comparison.differences = {fmt::format("missing from {}", (entry.a.empty() ? a : b).string())};
        } else if (is_small(a / entry.a) && is_small(b / entry.b)) {
            small.push_back(&entry);
        } else {
            compare(entry);
        }
    }
    // Isolation keeps a waiting thread from opening one pair after another.
    parallel_each(std::ssize(small), 1, [&](int64_t i) { tbb::this_task_arena::isolate([&] { compare(*small[i]); }); });
    return entries;
}

}  // namespace sdfgrid

#include "batch/inputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <iostream>
#include <tuple>

#include "base/digest.h"
#include "base/error.h"
#include "base/input_error.h"
#include "base/text.h"
#include "mesh/read_mesh.h"

namespace sdfgrid {
namespace {

namespace fs = std::filesystem;

std::string text_of(const fs::path& list) {
    std::ifstream file;
    if (list != "-") file.open(list, std::ios::binary);
    std::istream& stream = list == "-" ? std::cin : file;
    std::string text;
    std::array<char, 1 << 16> block{};
    while (stream.read(block.data(), block.size()) || stream.gcount() > 0) text.append(block.data(), stream.gcount());
    if (!stream.eof()) fail_to_read(list);
    return text;
}

BatchItem item_for(const fs::path& input, fs::path name) { return {input, name.replace_extension().string()}; }

/// Links to folders are followed, unless they lead back to one in `above`.
// NOLINTNEXTLINE(misc-no-recursion): the length of a path bounds the depth
void search(const fs::path& folder, const fs::path& name, std::vector<fs::path> above, std::vector<BatchItem>& found) {
    std::error_code error;
    const fs::path place = fs::canonical(folder, error);
    if (std::ranges::find(above, place) != above.end()) return;
    above.push_back(place);
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        const fs::path file_name = entry->path().filename();
        if (file_name.native().starts_with('.')) continue;
        if (std::error_code broken_link; entry->is_directory(broken_link)) {
            search(entry->path(), name / file_name, above, found);
        } else if (has_mesh_extension(file_name)) {
            found.push_back(item_for(entry->path(), name / file_name));
        }
    }
    if (error) {
        found.push_back({folder, (name / "").string(),
                         fmt::format("{}: cannot search this folder: {}", folder.string(), error.message())});
    }
}

fs::path name_below(const fs::path& root, const fs::path& input) {
    const fs::path name =
        fs::absolute(input).lexically_normal().lexically_relative(fs::absolute(root).lexically_normal());
    if (name.empty() || *name.begin() == "..") {
        throw Error(Fault::usage, fmt::format("{}: it is not below --root {}; name a folder that holds every input",
                                              input.string(), root.string()));
    }
    return name == "." ? fs::path() : name;
}

bool is_repeat(const BatchItem& a, const BatchItem& b) {
    std::error_code missing;
    return a.name == b.name && (a.input == b.input || fs::equivalent(a.input, b.input, missing));
}

}  // namespace

std::vector<fs::path> read_list(const fs::path& list) {
    constexpr std::string_view zero_byte{"\0", 1};
    const std::string whole = text_of(list);
    std::string_view text = whole;
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
        refuse_input(list, "it is UTF-16; save it as UTF-8");
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());

    const std::string_view ends = text.find('\0') == std::string_view::npos ? "\r\n" : zero_byte;
    std::vector<fs::path> paths;
    for (size_t begin = 0; begin < text.size();) {
        const size_t end = std::min(text.find_first_of(ends, begin), text.size());
        const std::string_view line = text.substr(begin, end - begin);
        if (line.find_first_not_of(" \t\r\n") != std::string_view::npos) paths.emplace_back(line);
        begin = end + 1;
    }
    return paths;
}

std::vector<BatchItem> find_meshes(const std::vector<fs::path>& inputs, const std::optional<fs::path>& root) {
    std::vector<BatchItem> found;
    for (const fs::path& input : inputs) {
        if (std::error_code missing; fs::is_directory(input, missing)) {
            search(input, root ? name_below(*root, input) : fs::path(), {}, found);
        } else {
            found.push_back(item_for(input, root ? name_below(*root, input) : input.filename()));
        }
    }
    std::ranges::sort(found, {}, [](const BatchItem& item) { return std::tie(item.name, item.input.native()); });
    found.erase(std::unique(found.begin(), found.end(), is_repeat), found.end());
    return found;
}

bool Shard::has(const BatchItem& item) const { return hash_of(item.name) % count == static_cast<uint64_t>(number); }

}  // namespace sdfgrid

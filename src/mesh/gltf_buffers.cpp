#include "mesh/gltf_buffers.h"

#include <cstring>
#include <nlohmann/json.hpp>
#include <optional>

#include "base/error.h"
#include "base/mapped_file.h"
#include "base/text.h"
#include "mesh/gltf_uri.h"

namespace sdfgrid {
namespace {

namespace fs = std::filesystem;

/// The JSON of a .gltf, or the first chunk of a .glb.
std::string_view gltf_text(std::string_view bytes) {
    constexpr size_t length_offset = 12, text_offset = 20;
    if (!bytes.starts_with("glTF") || bytes.size() < text_offset) return bytes;
    uint32_t length = 0;
    std::memcpy(&length, &bytes[length_offset], sizeof length);
    return bytes.substr(text_offset, length);
}

/// Embedded data is most of many files, and slow to parse.
std::string without_base64(std::string_view text) {
    constexpr std::string_view start = ";base64,";
    std::string kept;
    for (size_t at = 0; (at = text.find(start)) != std::string_view::npos;) {
        kept += text.substr(0, at);
        text.remove_prefix(at);
        const std::string_view data = text.substr(0, text.find('"'));
        text.remove_prefix(data.substr(0, data.find('\\')).size());
    }
    return kept.append(text);
}

/// Nothing if the scene is damaged, or laid out in a way that only its reader can judge.
std::optional<std::vector<fs::path>> outside_buffers(const fs::path& path) {
    std::vector<fs::path> files;
    if (!has_gltf_extension(path)) return files;
    const MappedFile file(path);
    // Unlike Json, this type never copies a value as it grows, so no depth of nesting can exhaust the stack.
    const auto scene =
        nlohmann::json::parse(without_base64(gltf_text(file.bytes())), nullptr, /*allow_exceptions=*/false);
    if (!scene.contains("buffers")) return std::nullopt;
    for (const nlohmann::json& buffer : scene["buffers"]) {
        if (!buffer.contains("uri") || !buffer["uri"].is_string()) continue;
        const auto& uri = buffer["uri"].get_ref<const std::string&>();
        if (!uri.starts_with("data:")) files.push_back(path.parent_path() / buffer_path(uri));
    }
    return files;
}

}  // namespace

bool has_gltf_extension(const fs::path& path) {
    const std::string extension = extension_of(path);
    return extension == ".gltf" || extension == ".glb";
}

bool has_outside_buffers(const fs::path& path) {
    const auto buffers = outside_buffers(path);
    return !buffers || !buffers->empty();
}

std::vector<fs::path> files_of_mesh(const fs::path& path) {
    try {
        std::vector<fs::path> files = outside_buffers(path).value_or(std::vector<fs::path>{});
        files.push_back(path);
        return files;
    } catch (const Error&) {
        return {path};
    }
}

}  // namespace sdfgrid

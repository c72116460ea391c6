#include "mesh/read_mesh.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "base/error.h"
#include "base/mapped_file.h"
#include "base/text.h"
#include "mesh/foreign_files.h"
#include "mesh/read_obj.h"
#include "mesh/read_off.h"
#include "mesh/read_ply.h"
#include "mesh/read_scene.h"
#include "mesh/read_stl.h"

namespace sdfgrid {
namespace {

struct MeshFormat {
    std::string_view extension;
    Mesh (*read)(const MeshInput& input);
    MeshCounts (*declared)(const MeshInput& input) = nullptr;  ///< Null if no header has counts.
};

constexpr MeshFormat mesh_formats[] = {
    {".obj", [](const MeshInput& input) { return read_obj(input); }},
    {".stl", read_stl, declared_in_stl},
    {".ply", read_ply, declared_in_ply},
    {".off", read_off, declared_in_off},
    {".gltf", read_gltf},
    {".glb", read_gltf},
    {".fbx", read_fbx},
    {".dae", read_dae},
};

const MeshFormat* format_of(const std::filesystem::path& path) {
    const auto* const format = std::ranges::find(mesh_formats, extension_of(path), &MeshFormat::extension);
    return format == std::end(mesh_formats) ? nullptr : format;
}

std::string why_unsupported(const std::filesystem::path& path) {
    if (const auto description = describe_foreign_extension(extension_of(path))) {
        return std::string(*description);
    }
    std::string cause = "unknown mesh format; expected a name that ends in one of";
    for (const MeshFormat& format : mesh_formats) cause += fmt::format(" {}", format.extension);
    return cause;
}

/// Refuses a huge file by its header, before mapping all of it can fail for lack of address space.
void check_declared_counts(const std::filesystem::path& path) {
    constexpr size_t start_bytes = size_t{2} << 20;
    const MeshFormat* const format = format_of(path);
    std::error_code unreadable;
    // A smaller file with such a header is cut short, which its reader will say.
    const bool could_pass_limit = std::filesystem::file_size(path, unreadable) > uintmax_t{max_mesh_elements};
    if (unreadable || !could_pass_limit || !format || !format->declared) return;
    const MappedFile start(path, start_bytes);
    const MeshInput input{start, path.native(), IndexKind::face};
    const MeshCounts counts = format->declared(input);
    check_mesh_counts(input, counts.vertices, counts.triangles);
}

}  // namespace

bool has_mesh_extension(const std::filesystem::path& path) { return format_of(path) != nullptr; }

Mesh read_mesh(const std::filesystem::path& path, IndexKind labels) {
    check_declared_counts(path);
    const MappedFile file(path);
    const std::string name = path.string();
    const MeshInput input{file, name, labels};
    const MeshFormat* const format = format_of(path);
    if (!format) input.fail(why_unsupported(path));
    if (file.bytes().empty()) input.fail("the file is empty");
    Mesh mesh;
    try {
        mesh = format->read(input);
    } catch (const std::exception&) {
        const auto description = describe_foreign_content(file.bytes());
        file.require_unchanged();
        if (description) input.fail(*description);
        throw;
    }
    file.require_unchanged();
    return mesh;
}

}  // namespace sdfgrid

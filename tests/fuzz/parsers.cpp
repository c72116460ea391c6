#include "parsers.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "base/error.h"
#include "io/grid_reader.h"
#include "mesh/read_mesh.h"
#include "scene_reader/fbx.h"
#include "scene_reader/pipe.h"
#include "scene_reader/source.h"

namespace sdfgrid {

/// Stands in for the pipe to the parent process. It hangs up on a scene of very many instances, which would take the
/// time of thousands of other inputs.
void scenes::send_bytes(SceneRecord kind, std::span<const std::byte> bytes) {
    constexpr int64_t most_triangles = 2000;
    if (kind != SceneRecord::totals) return;
    std::array<int64_t, 2> vertices_and_triangles{};
    std::memcpy(vertices_and_triangles.data(), bytes.data(), sizeof vertices_and_triangles);
    if (vertices_and_triangles[1] > most_triangles) throw Error(Fault::input, "too many triangles to fuzz");
}

namespace fuzz {
namespace {

namespace fs = std::filesystem;

void require(bool holds, const char* promise) {
    if (!holds) throw std::logic_error(promise);
}

bool is_finite(Vec3d point) { return std::isfinite(point.x) && std::isfinite(point.y) && std::isfinite(point.z); }

void check_mesh(const Mesh& mesh, IndexKind labels) {
    require(mesh.triangle_count() > 0 && mesh.corners.size() % 3 == 0, "a mesh has whole triangles");
    require(mesh.y.size() == mesh.x.size() && mesh.z.size() == mesh.x.size(), "a vertex has three coordinates");
    for (const int32_t vertex : mesh.corners) {
        require(vertex >= 0 && vertex < mesh.vertex_count(), "corners are in range");
        require(is_finite(mesh.point(vertex)), "vertices in use are finite");
    }
    if (labels == IndexKind::face) return;
    require(std::ssize(mesh.labels.of_triangle) == mesh.triangle_count(), "each triangle has a label");
    for (const int32_t label : mesh.labels.of_triangle) {
        require(label >= 0 && label < std::ssize(mesh.labels.names), "each label has a name");
    }
}

void read_fields(const GridReader& reader, const Box& box) {
    const FieldOptions& field = reader.stored().description.field;
    std::vector<float> distances(box.count());
    reader.read_distance(box, distances);
    if (reader.is_uniform(box)) {
        const auto is_like_first = [&](float value) { return value == distances[0] || std::isnan(value); };
        require(std::ranges::all_of(distances, is_like_first), "a uniform box has one distance");
    }
    if (field.with_index) {
        std::vector<int32_t> indices(box.count());
        reader.read_index(box, indices);
    }
    for (const VectorField which : {closest_point_field, gradient_field, barycentric_field}) {
        if (!field.vectors[which]) continue;
        std::vector<Vec3f> vectors(box.count());
        reader.read_vectors(which, box, vectors);
    }
}

/// Reads small boxes at both ends and in the middle.
void check_grid(const GridReader& reader) {
    const Grid& grid = reader.stored().description.grid;
    for (int axis = 0; axis < 3; ++axis) {
        require(grid.dims[axis] >= 1 && grid.dims[axis] <= max_axis_samples, "dims are in range");
        require(grid.voxel_size[axis] > 0, "voxels have a size");
    }
    require(is_finite(grid.origin) && is_finite(grid.position(grid.dims - 1)), "samples have finite positions");
    const Vec3i size = lower(grid.dims, Vec3i{9, 5, 3}), last = grid.dims - size;
    for (const Vec3i begin : {Vec3i{0, 0, 0}, last / 2, last}) read_fields(reader, {begin, begin + size});
    if (reader.stored().is_unbounded) read_fields(reader, {{-9, -2, -2}, {1, 1, 1}});
    static_cast<void>(reader.is_uniform(grid.box()));
}

void parse(const fs::path& path, IndexKind labels) {
    if (has_grid_extension(path)) return check_grid(*open_grid(path));
    const fs::path format = path.extension();
    if (format != ".fbx" && format != ".gltf" && format != ".dae") return check_mesh(read_mesh(path, labels), labels);
    const MappedFile file(path);
    scenes::Source source;
    if (format == ".fbx") scenes::send_fbx(file.bytes(), labels);
    if (format == ".gltf") scenes::prepare_gltf(file.bytes(), path.parent_path(), source);
    if (format == ".dae") scenes::prepare_dae(file.bytes(), source);
}

}  // namespace

void parse_and_check(const fs::path& path, IndexKind labels) {
    try {
        parse(path, labels);
    } catch (const Error& error) {
        if (error.fault() != Fault::input) throw;
    }
}

}  // namespace fuzz
}  // namespace sdfgrid

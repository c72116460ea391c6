#include "mesh/mesh_limits.h"

#include <fmt/format.h>

#include "mesh/mesh.h"

namespace sdfgrid {

void check_mesh_counts(const MeshInput& input, int64_t vertices, int64_t triangles) {
    if (vertices <= max_mesh_elements && triangles <= max_mesh_elements) return;
    input.fail(fmt::format("it passes the limit of {} vertices or triangles; simplify the mesh, or split it",
                           max_mesh_elements));
}

std::string too_many_corners(int64_t corners) {
    return fmt::format("a face has {} corners, and the limit is {}; export it as triangles", corners,
                       max_polygon_corners);
}

}  // namespace sdfgrid

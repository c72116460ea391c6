#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mesh/mesh.h"
#include "mesh/mesh_input.h"
#include "mesh/mesh_limits.h"
#include "mesh/polygon.h"

namespace sdfgrid {

/// What a stretch of a file holds.
struct MeshCounts {
    int64_t lines = 0;
    int64_t records = 0;  ///< PLY and OFF only: vertices, faces and whatever else the header counts.
    int64_t vertices = 0, triangles = 0;

    MeshCounts operator+(const MeshCounts& other) const {
        return {lines + other.lines, records + other.records, vertices + other.vertices, triangles + other.triangles};
    }
};

/// What a part of a mesh leaves to be settled once the whole file is read.
struct PartFindings {
    struct PlacedVertex {
        int64_t vertex;
        FilePlace place;
    };
    struct PlacedField {
        std::string field;
        FilePlace place;
    };
    struct LabelChange {
        int64_t first_triangle;
        std::string name;
    };

    std::vector<Polygon> polygons;
    std::vector<PlacedVertex> non_finite_vertices;
    std::vector<LabelChange> label_changes;
    bool has_decimal_point = false;
    std::optional<PlacedField> thousands;  ///< The first coordinate like 1,234.
};

/// Fills the stretch of a mesh that was counted for one block of its file. The mesh already has its whole size.
/// A block that proves to hold more or less than was counted has changed since, and is refused.
class MeshPart {
public:
    MeshPart(const MeshInput& input, Mesh& mesh, const MeshCounts& before, const MeshCounts& after)
        : input_(input), mesh_(mesh), after_(after), vertex_(before.vertices), triangle_(before.triangles) {}

    int64_t vertices_so_far() const { return vertex_; }
    int64_t vertices_in_file() const { return mesh_.vertex_count(); }

    /// Removes the first field from `text` and returns it as a number.
    double take_coordinate(std::string_view& text, FilePlace place);

    void add_vertex(Vec3d point, FilePlace place) {
        if (vertex_ == after_.vertices) input_.file.refuse_change();
        if (!std::isfinite(point.x) || !std::isfinite(point.y) || !std::isfinite(point.z)) {
            findings_.non_finite_vertices.push_back({vertex_, place});
        }
        mesh_.x[vertex_] = point.x;
        mesh_.y[vertex_] = point.y;
        mesh_.z[vertex_++] = point.z;
    }

    void add_triangle(int32_t a, int32_t b, int32_t c) {
        if (triangle_ == after_.triangles) input_.file.refuse_change();
        int32_t* const corners = &mesh_.corners[3 * triangle_++];
        corners[0] = a;
        corners[1] = b;
        corners[2] = c;
    }

    /// Each corner of a face after its second adds a triangle.
    void add_corner(int32_t vertex) {
        if (corner_count_ == 0) first_corner_ = vertex;
        if (++corner_count_ >= 3) add_triangle(first_corner_, last_corner_, vertex);
        last_corner_ = vertex;
    }

    /// Returns the face's number of corners.
    int32_t end_face(FilePlace place) {
        const int32_t count = corner_count_;
        if (count > max_polygon_corners) input_.fail(place, too_many_corners(count));
        if (count > 3) findings_.polygons.push_back({static_cast<int32_t>(triangle_ - (count - 2)), count});
        corner_count_ = 0;
        return count;
    }

    /// Names the triangles that follow, in later parts too.
    void set_label(std::string_view name) { findings_.label_changes.push_back({triangle_, std::string(name)}); }

    PartFindings findings() && {
        if (vertex_ != after_.vertices || triangle_ != after_.triangles) input_.file.refuse_change();
        return std::move(findings_);
    }

private:
    const MeshInput& input_;
    Mesh& mesh_;
    MeshCounts after_;
    int64_t vertex_, triangle_;  ///< The next of each to write.
    int32_t corner_count_ = 0, first_corner_ = 0, last_corner_ = 0;
    PartFindings findings_;
};

}  // namespace sdfgrid

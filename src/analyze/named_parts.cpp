#include "analyze/named_parts.h"

#include "fields/exact_triangle.h"

namespace sdfgrid {
namespace {

double distance_to(const Bounds& box, Vec3d point) { return length(point - upper(box.min, lower(point, box.max))); }

}  // namespace

NamedParts::NamedParts(Mesh mesh) : mesh_(std::move(mesh)) {
    std::vector<std::vector<int32_t>> members(mesh_.labels.names.size());
    for (int32_t triangle = 0; triangle < std::ssize(mesh_.labels.of_triangle); ++triangle) {
        members[mesh_.labels.of_triangle[triangle]].push_back(triangle);
    }
    for (std::vector<int32_t>& triangles : members) roots_.push_back(build(triangles));
}

int32_t NamedParts::count() const {
    return roots_.empty() ? mesh_.triangle_count() : static_cast<int32_t>(roots_.size());
}

double NamedParts::distance(int32_t part, Vec3d point) const {
    if (roots_.empty()) return distance_to_triangle(part, point);
    double nearest = INFINITY;
    descend(nodes_[roots_[part]], point, nearest);
    return nearest;
}

int32_t NamedParts::build(std::span<int32_t> triangles) {
    Node node{{mesh_.corner(triangles[0], 0), mesh_.corner(triangles[0], 0)}};
    for (const int32_t triangle : triangles) {
        for (int which = 0; which < 3; ++which) {
            const Vec3d corner = mesh_.corner(triangle, which);
            node.bounds = {lower(node.bounds.min, corner), upper(node.bounds.max, corner)};
        }
    }
    if (triangles.size() == 1) {
        node.triangle = triangles[0];
    } else {
        const int axis = longest_axis(node.bounds.max - node.bounds.min);
        const auto place = [&](int32_t triangle) {
            return (mesh_.corner(triangle, 0) + mesh_.corner(triangle, 1) + mesh_.corner(triangle, 2))[axis];
        };
        const auto half = std::ssize(triangles) / 2;
        std::ranges::nth_element(triangles, triangles.begin() + half, {}, place);
        node.children = {build(triangles.first(half)), build(triangles.subspan(half))};
    }
    nodes_.push_back(node);
    return static_cast<int32_t>(nodes_.size() - 1);
}

double NamedParts::distance_to_triangle(int32_t triangle, Vec3d point) const {
    const Vec3d first = mesh_.corner(triangle, 0);
    const ExactTriangle exact(first, mesh_.corner(triangle, 1), mesh_.corner(triangle, 2));
    return length(exact.closest_to(point - first).gap);
}

void NamedParts::descend(const Node& node, Vec3d point, double& nearest) const {
    if (distance_to(node.bounds, point) >= nearest) return;
    if (node.triangle >= 0) {
        nearest = std::min(nearest, distance_to_triangle(node.triangle, point));
        return;
    }
    const Node &left = nodes_[node.children[0]], &right = nodes_[node.children[1]];
    const bool left_is_nearer = distance_to(left.bounds, point) <= distance_to(right.bounds, point);
    descend(left_is_nearer ? left : right, point, nearest);
    descend(left_is_nearer ? right : left, point, nearest);
}

}  // namespace sdfgrid

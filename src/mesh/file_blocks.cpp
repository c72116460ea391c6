#include "mesh/file_blocks.h"

#include <fmt/format.h>
#include <sys/mman.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <memory>
#include <unordered_map>

#include "base/error.h"
#include "base/parallel.h"

namespace sdfgrid {
namespace {

void for_each_block(const MeshInput& input, std::span<const FileBlock> blocks,
                    const std::function<void(int64_t)>& body) {
    std::vector<std::exception_ptr> faults(blocks.size());
    parallel_each(std::ssize(blocks), 1, [&](int64_t i) {
        try {
            body(i);
        } catch (const Error&) {
            faults[i] = std::current_exception();
        }
        input.file.release(blocks[i].bytes);
    });
    for (const std::exception_ptr& fault : faults) {
        if (fault) std::rethrow_exception(fault);
    }
}

/// Asks for huge pages, as page faults would otherwise take most of the time that a binary file needs.
template <class T>
void resize_large(std::vector<T>& values, int64_t count) {
    constexpr size_t huge_page = size_t{2} << 20;
    values.reserve(count);
    void* start = values.data();
    size_t bytes = count * sizeof(T);
    if (std::align(huge_page, huge_page, start, bytes)) madvise(start, bytes / huge_page * huge_page, MADV_HUGEPAGE);
    values.resize(count);
}

Mesh allocate(const MeshInput& input, const MeshCounts& total) {
    check_mesh_counts(input, total.vertices, total.triangles);
    Mesh mesh;
    tbb::parallel_invoke([&] { resize_large(mesh.corners, 3 * total.triangles); },
                         [&] { resize_large(mesh.x, total.vertices); }, [&] { resize_large(mesh.y, total.vertices); },
                         [&] { resize_large(mesh.z, total.vertices); });
    return mesh;
}

void check_has_faces(const MeshInput& input, const Mesh& mesh) {
    if (mesh.x.empty()) input.fail("no vertices and no faces; this is not a mesh");
    if (mesh.corners.empty()) input.fail("no faces; a point cloud or lines have no surface, so mesh them first");
}

void check_decimal_marks(const MeshInput& input, std::span<const PartFindings> parts) {
    if (std::ranges::none_of(parts, &PartFindings::has_decimal_point)) return;
    for (const PartFindings& part : parts) {
        if (!part.thousands) continue;
        input.fail(part.thousands->place, "{} is ambiguous among numbers with decimal points; write it without a comma",
                   part.thousands->field);
    }
}

/// Scanners mark missing points with NaN, so only a vertex that a face uses has to be finite.
void check_used_vertices(const MeshInput& input, std::span<const PartFindings> parts, const Mesh& mesh) {
    if (std::ranges::all_of(parts, [](const PartFindings& part) { return part.non_finite_vertices.empty(); })) return;
    std::vector<bool> used(mesh.x.size());
    for (const int32_t vertex : mesh.corners) used[vertex] = true;
    for (const PartFindings& part : parts) {
        for (const auto& [vertex, place] : part.non_finite_vertices) {
            if (!used[vertex]) continue;
            input.fail(place, fmt::format("vertex {}, which a face uses, is not finite: {} {} {}", vertex + 1,
                                          mesh.x[vertex], mesh.y[vertex], mesh.z[vertex]));
        }
    }
}

Labels gather_labels(std::span<const PartFindings> parts, int64_t triangles) {
    Labels labels;
    labels.of_triangle.reserve(triangles);
    std::unordered_map<std::string_view, int32_t> numbers;
    std::string_view name;
    const auto label_up_to = [&](int64_t end) {
        if (end == std::ssize(labels.of_triangle)) return;
        const auto [entry, is_new] = numbers.try_emplace(name, static_cast<int32_t>(labels.names.size()));
        if (is_new) labels.names.emplace_back(name);
        labels.of_triangle.resize(end, entry->second);
    };
    for (const PartFindings& part : parts) {
        for (const PartFindings::LabelChange& change : part.label_changes) {
            label_up_to(change.first_triangle);
            name = change.name;
        }
    }
    label_up_to(triangles);
    return labels;
}

}  // namespace

size_t block_size_for(std::string_view bytes, size_t least) {
    constexpr size_t most_blocks = 512;
    return std::max(least, bytes.size() / most_blocks);
}

std::vector<FileBlock> split_text(std::string_view text, size_t (*block_end)(std::string_view text, size_t size),
                                  size_t least_size) {
    const size_t size = block_size_for(text, least_size);
    std::vector<FileBlock> blocks;
    do {
        blocks.push_back({text.substr(0, block_end(text, size)), {}});
        text.remove_prefix(blocks.back().bytes.size());
    } while (!text.empty());
    return blocks;
}

MeshCounts count_blocks(const MeshInput& input, std::span<FileBlock> blocks,
                        const std::function<MeshCounts(const FileBlock&)>& count) {
    std::vector<MeshCounts> counts(blocks.size());
    std::atomic<int64_t> vertices = 0, triangles = 0;
    for_each_block(input, blocks, [&](int64_t i) {
        check_mesh_counts(input, vertices, triangles);
        counts[i] = count(blocks[i]);
        vertices += counts[i].vertices;
        triangles += counts[i].triangles;
    });
    MeshCounts total = blocks.front().before;
    for (size_t i = 0; i < blocks.size(); ++i) {
        blocks[i].before = total;
        total = total + counts[i];
    }
    return total;
}

Mesh parse_blocks(const MeshInput& input, std::span<const FileBlock> blocks, const MeshCounts& total,
                  const std::function<void(const FileBlock&, MeshPart&)>& parse) {
    Mesh mesh = allocate(input, total);
    std::vector<PartFindings> parts(blocks.size());
    for_each_block(input, blocks, [&](int64_t i) {
        MeshPart part(input, mesh, blocks[i].before, i + 1 < std::ssize(blocks) ? blocks[i + 1].before : total);
        parse(blocks[i], part);
        parts[i] = std::move(part).findings();
    });
    check_has_faces(input, mesh);
    check_decimal_marks(input, parts);
    check_used_vertices(input, parts, mesh);
    parallel_each(std::ssize(parts), 1, [&](int64_t i) {
        for (const Polygon polygon : parts[i].polygons) triangulate(polygon, mesh);
    });
    if (input.labels != IndexKind::face) mesh.labels = gather_labels(parts, total.triangles);
    return mesh;
}

}  // namespace sdfgrid

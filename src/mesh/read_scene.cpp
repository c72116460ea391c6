#include "mesh/read_scene.h"

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "base/child_process.h"
#include "base/companion_file.h"
#include "base/error.h"
#include "base/parallel.h"
#include "mesh/mesh_limits.h"
#include "mesh/polygon.h"
#include "mesh/scene_records.h"

namespace sdfgrid {
namespace {

std::filesystem::path reader_program() {
    return find_companion_file("sdfgrid-scene-reader", "glTF, FBX and DAE files");
}

/// One run of the reader, and the mesh that it has sent so far.
class SceneImport {
public:
    SceneImport(std::string_view format, const MeshInput& input)
        : input_(input),
          has_labels_(input.labels != IndexKind::face),
          reader_({reader_program().string(), std::to_string(getpid()), std::string(format),
                   std::string(index_kind_names.at(static_cast<size_t>(input.labels))), std::string(input.name)}) {}

    Mesh finish() {
        while (take_record()) {
        }
        reader_.wait();
        if (!is_sound()) input_.fail("the file is damaged: the scene reader made no sense of it; export it again");
        for (const Polygon polygon : polygons_) {
            if (polygon.corner_count > max_polygon_corners) input_.fail(too_many_corners(polygon.corner_count));
        }
        parallel_each(std::ssize(polygons_), 256, [&](int64_t i) { triangulate(polygons_[i], mesh_); });
        return std::move(mesh_);
    }

private:
    [[noreturn]] void explain_early_end() {
        const int status = reader_.wait();
        if (!WIFSIGNALED(status)) {
            throw Error(Fault::system, fmt::format("{}: the scene reader ended with code {}; run {} to see why",
                                                   input_.name, WEXITSTATUS(status), reader_program().string()));
        }
        if (WTERMSIG(status) == SIGXCPU)
            input_.fail("reading it takes far longer than its size explains; export it again");
        if (WTERMSIG(status) == SIGKILL) input_.fail("the scene reader was killed, probably for lack of memory");
        input_.fail(
            fmt::format("the scene reader crashed (signal {}), so the file is probably damaged; export it again",
                        WTERMSIG(status)));
    }

    /// Grows the array only as the bytes arrive.
    template <class Array>
    void append(Array& array, uint64_t bytes) {
        constexpr uint64_t items_at_once = 1 << 16;
        for (uint64_t left = bytes / sizeof(array[0]); left > 0;) {
            const uint64_t count = std::min(left, items_at_once);
            array.resize(array.size() + count);
            if (!reader_.read(std::as_writable_bytes(std::span(array).last(count)))) explain_early_end();
            left -= count;
        }
    }

    template <class Value>
    Value take() {
        Value value{};
        if (!reader_.read(std::as_writable_bytes(std::span(&value, 1)))) explain_early_end();
        return value;
    }

    std::string take_text(uint64_t bytes) {
        std::string text;
        append(text, bytes);
        return text;
    }

    void reserve() {
        const auto [vertices, triangles] = take<std::array<int64_t, 2>>();
        for (std::vector<double>* axis : {&mesh_.x, &mesh_.y, &mesh_.z}) axis->reserve(vertices);
        mesh_.corners.reserve(3 * triangles);
        if (has_labels_) mesh_.labels.of_triangle.reserve(triangles);
    }

    /// Returns whether more will come.
    bool take_record() {
        const auto [kind, bytes] = take<RecordHeader>();
        switch (kind) {
            case SceneRecord::totals:
                reserve();
                return true;
            case SceneRecord::x:
                append(mesh_.x, bytes);
                return true;
            case SceneRecord::y:
                append(mesh_.y, bytes);
                return true;
            case SceneRecord::z:
                append(mesh_.z, bytes);
                return true;
            case SceneRecord::corners:
                append(mesh_.corners, bytes);
                return true;
            case SceneRecord::polygons:
                append(polygons_, bytes);
                return true;
            case SceneRecord::labels:
                append(mesh_.labels.of_triangle, bytes);
                return true;
            case SceneRecord::name:
                mesh_.labels.names.push_back(take_text(bytes));
                return true;
            case SceneRecord::refusal:
                input_.fail(take_text(bytes));
            case SceneRecord::end:
                break;
        }
        return false;
    }

    /// A damaged file may have corrupted the reader's memory, so no index of its making is taken on trust.
    bool is_sound() const {
        const auto all_below = [](const std::vector<int32_t>& items, size_t end) {
            return std::ranges::all_of(items, [&](int32_t item) { return static_cast<size_t>(item) < end; });
        };
        const auto is_in_mesh = [&](Polygon polygon) {
            return polygon.first_triangle >= 0 && polygon.corner_count > 3 &&
                   polygon.corner_count - 2 <= mesh_.triangle_count() - int64_t{polygon.first_triangle};
        };
        const Labels& labels = mesh_.labels;
        return mesh_.triangle_count() > 0 && mesh_.corners.size() % 3 == 0 && mesh_.y.size() == mesh_.x.size() &&
               mesh_.z.size() == mesh_.x.size() && all_below(mesh_.corners, mesh_.x.size()) &&
               std::ssize(labels.of_triangle) == (has_labels_ ? mesh_.triangle_count() : 0) &&
               all_below(labels.of_triangle, labels.names.size()) && std::ranges::all_of(polygons_, is_in_mesh);
    }

    const MeshInput& input_;
    bool has_labels_;
    ChildProcess reader_;
    Mesh mesh_;
    std::vector<Polygon> polygons_;
};

}  // namespace

Mesh read_gltf(const MeshInput& input) { return SceneImport("gltf", input).finish(); }

Mesh read_fbx(const MeshInput& input) { return SceneImport("fbx", input).finish(); }

Mesh read_dae(const MeshInput& input) { return SceneImport("dae", input).finish(); }

}  // namespace sdfgrid

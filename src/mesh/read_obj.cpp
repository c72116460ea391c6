// tinyobjloader reads the faces, once their form is checked, because it takes any text for some index. fast_float reads
// the vertices, because tinyobjloader rounds digit by digit, so that 0.3 and 3e-1 differ and seams open.

#include "mesh/read_obj.h"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <sstream>
#include <utility>

#include "mesh/obj_statements.h"

namespace sdfgrid {
namespace {

using Kind = ObjStatement::Kind;

int64_t count_fields(std::string_view arguments) {
    // Arguments start with the blank that follows the keyword.
    int64_t count = 0;
    for (size_t i = 1; i < arguments.size(); ++i)
        count += int{is_blank(arguments[i - 1])} & int{!is_blank(arguments[i])};
    return count;
}

/// Counts without judging: BlockParser finds the faults.
MeshCounts count_block(const FileBlock& block) {
    MeshCounts counts;
    ObjStatements statements(block.bytes, 0);
    for (ObjStatement statement; statements.next(statement);) {
        if (statement.kind == Kind::vertex) ++counts.vertices;
        if (statement.kind == Kind::face)
            counts.triangles += std::max<int64_t>(count_fields(statement.arguments) - 2, 0);
    }
    counts.lines = statements.lines().line();
    return counts;
}

/// Where the /vt, /vt/vn or //vn that starts at `end` is over. Either index may be left out.
size_t after_corner_suffix(std::string_view text, size_t end) {
    for (int part = 0; part < 2 && end < text.size() && text[end] == '/'; ++part) {
        ++end;
        while (end < text.size() && (is_digit(text[end]) || text[end] == '-' || text[end] == '+')) ++end;
    }
    return end;
}

/// The statement that gives each IndexKind its names.
constexpr std::array<std::string_view, index_kind_names.size()> label_keywords{"", "g", "o", "usemtl"};

class BlockParser {
public:
    BlockParser(const MeshInput& input, const FileBlock& block, MeshPart& part)
        : input_(input), statements_(block.bytes, block.before.lines), part_(part) {}

    void parse() {
        const std::string_view label_keyword = label_keywords[static_cast<size_t>(input_.labels)];
        for (ObjStatement statement; statements_.next(statement);) {
            place_ = {statement.line};
            if (statement.kind == Kind::vertex) {
                read_vertex(statement.arguments);
            } else if (statement.kind == Kind::face) {
                queue_face(statement.arguments);
            } else if (statement.kind == Kind::unsupported) {
                input_.fail(place_, "{} is not supported; export one polygon mesh", statement.keyword);
            } else if (statement.kind == Kind::malformed) {
                input_.fail(place_, "{} does not start an OBJ statement", statement.keyword);
            } else if (is_word(statement.keyword, label_keyword)) {
                read_queued_faces();
                part_.set_label(statements_.name_in(statement));
            }
        }
        read_queued_faces();
    }

private:
    struct QueuedFace {
        FilePlace place;
        int64_t vertices_before;
    };

    void read_vertex(std::string_view rest) {
        Vec3d point{};
        for (int axis = 0; axis < 3; ++axis) point[axis] = part_.take_coordinate(rest, place_);
        part_.add_vertex(point, place_);
        // A weight or a colour may follow. Anything else could be a statement that lost its line break.
        for (std::string_view field; !rest.empty();) {
            if (!take_number(rest, field) && !field.empty())
                input_.fail(place_, "{} in a vertex is not a number", field);
        }
    }

    /// Removes the corner that starts `text`, and returns its vertex index as written.
    std::string_view take_corner(std::string_view& text) const {
        constexpr size_t digits_that_fit_int = 9;
        const size_t begin = text.front() == '-' || text.front() == '+' ? 1 : 0;
        size_t end = begin;
        while (end < text.size() && is_digit(text[end])) ++end;
        const size_t length = after_corner_suffix(text, end);
        if (end == begin || (length < text.size() && !is_blank(text[length]))) {
            input_.fail(place_, "{} in a face is not a vertex index", take_field(text));
        }
        const std::string_view index = text.substr(0, end);
        if (end - begin > digits_that_fit_int && text.find_first_not_of('0', begin) < end - digits_that_fit_int) {
            input_.fail(place_, "vertex index {} is out of range", index);
        }
        text.remove_prefix(length);
        return index;
    }

    void queue_face(std::string_view rest) {
        int64_t corners = 0;
        queued_text_ += 'f';
        while (!rest.empty()) {
            if (is_blank(rest.front())) {
                rest.remove_prefix(1);
                continue;
            }
            (queued_text_ += ' ') += take_corner(rest);
            ++corners;
        }
        queued_text_ += '\n';
        queued_.push_back({place_, part_.vertices_so_far()});
        if (corners < 3 && statements_.lines().ended_mid_line()) {
            input_.fail(place_, "the file ends within a face; it may be cut short");
        }
        // Some exporters write loose edges as faces of two corners, which add no surface.
        if (corners < 2) input_.fail(place_, "a face needs three corners");
    }

    void read_queued_faces() {
        tinyobj::callback_t callbacks;
        callbacks.index_cb = [](void* parser, tinyobj::index_t* corners, int count) {
            static_cast<BlockParser*>(parser)->add_face({corners, static_cast<size_t>(count)});
        };
        std::istringstream stream(std::exchange(queued_text_, {}));
        tinyobj::LoadObjWithCallback(stream, callbacks, this);
    }

    [[noreturn]] void refuse_index(int index, const QueuedFace& face) const {
        std::string reason = "OBJ counts from 1";
        if (index < 0) reason = fmt::format("{} vertices come before it", face.vertices_before);
        if (index > 0) reason = fmt::format("the file has {} vertices", part_.vertices_in_file());
        input_.fail(face.place, fmt::format("vertex index {} is out of range: {}", index, reason));
    }

    void add_face(std::span<const tinyobj::index_t> corners) {
        const QueuedFace& face = queued_[faces_read_++];
        for (const tinyobj::index_t& corner : corners) {
            const int index = corner.vertex_index;
            const int64_t vertex = index < 0 ? face.vertices_before + index : index - 1;
            if (vertex < 0 || vertex >= part_.vertices_in_file()) refuse_index(index, face);
            part_.add_corner(static_cast<int32_t>(vertex));
        }
        part_.end_face(face.place);
    }

    const MeshInput& input_;
    ObjStatements statements_;
    MeshPart& part_;
    FilePlace place_{};
    std::string queued_text_;  ///< Checked faces, for tinyobjloader.
    std::vector<QueuedFace> queued_;
    size_t faces_read_ = 0;
};

}  // namespace

Mesh read_obj(const MeshInput& input, size_t block_size) {
    std::vector<FileBlock> blocks = split_text(input.file.bytes(), obj_block_end, block_size);
    const MeshCounts total = count_blocks(input, blocks, count_block);
    return parse_blocks(input, blocks, total,
                        [&](const FileBlock& block, MeshPart& part) { BlockParser(input, block, part).parse(); });
}

}  // namespace sdfgrid

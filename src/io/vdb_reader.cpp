#include "io/vdb_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/sparse/sparse_reader.h"
#include "io/vdb/file_codes.h"
#include "io/vdb/read_tree.h"

// The layout is that of OpenVDB's io/Archive.cc and math/Maps.h.

namespace sdfgrid {
namespace {

using sparse::Cursor;
using sparse::ListedGrid;

constexpr uint32_t oldest_format = 222, newest_format = 225;

constexpr std::array<std::pair<std::string_view, sparse::ValueType>, 7> tree_types{{
    {"Tree_half_5_4_3", {Scalar::float16}},
    {"Tree_float_5_4_3", {Scalar::float32}},
    {"Tree_double_5_4_3", {Scalar::float64}},
    {"Tree_int32_5_4_3", {Scalar::int32}},
    {"Tree_vec3s_5_4_3", {Scalar::float32, 3}},
    {"Tree_vec3d_5_4_3", {Scalar::float64, 3}},
    {"Tree_vec3i_5_4_3", {Scalar::int32, 3}},
}};

std::string take_string(Cursor& cursor) { return cursor.take_text(cursor.take<uint32_t>()); }

/// Returns whether each grid tells where it ends, which it cannot in a file that was written to a pipe.
bool take_file_header(Cursor& cursor) {
    if (cursor.take<int64_t>() != vdb::magic) cursor.refuse("this is not an OpenVDB file; check its extension");
    if (const auto format = cursor.take<uint32_t>(); format < oldest_format || format > newest_format) {
        cursor.refuse(
            fmt::format("OpenVDB's file format {} is not among those that can be read, {} to {}; save it "
                        "again with OpenVDB 3 to 13",
                        format, oldest_format, newest_format));
    }
    constexpr int64_t library_version_bytes = 8, uuid_bytes = 36;
    cursor.skip(library_version_bytes);
    const bool has_offsets = cursor.take<uint8_t>() != 0;
    cursor.skip(uuid_bytes);
    return has_offsets;
}

void take_metadata(Cursor& cursor, ListedGrid& grid) {
    for (auto count = cursor.take<uint32_t>(); count > 0; --count) {
        const std::string name = take_string(cursor);
        const std::string type = take_string(cursor);
        const auto size = cursor.take<uint32_t>();
        if (type == "string" && name == "class") {
            grid.is_level_set = cursor.take_text(size) == "level set";
        } else if (type == "string" && name == "sdfgrid") {
            grid.description = cursor.take_text(size);
        } else if (type == "vec3i" && size == sizeof(Vec3i) && (name == "file_bbox_min" || name == "file_bbox_max")) {
            (name == "file_bbox_min" ? grid.first_active : grid.last_active) = cursor.take<Vec3i>();
        } else {
            cursor.skip(size);
        }
    }
}

sparse::IndexMap take_affine_map(Cursor& cursor) {
    const std::string type = take_string(cursor);
    sparse::IndexMap map;
    if (type == "AffineMap" || type == "UnitaryMap") {
        for (Vec3d* row : {map.axes.data(), &map.axes[1], &map.axes[2], &map.translation}) {
            *row = cursor.take<Vec3d>();
            cursor.skip(sizeof(double));
        }
        return map;
    }
    const bool scales_and_translates = type == "ScaleTranslateMap" || type == "UniformScaleTranslateMap";
    const bool scales = scales_and_translates || type == "ScaleMap" || type == "UniformScaleMap";
    const bool translates = scales_and_translates || type == "TranslationMap";
    if (!scales && !translates) cursor.fail(fmt::format("the transform {} is unknown", sparse::quote_name(type)));
    if (translates) map.translation = cursor.take<Vec3d>();
    if (scales) {
        const auto scale = cursor.take<Vec3d>();
        for (int axis = 0; axis < 3; ++axis) map.axes[axis][axis] = scale[axis];
        cursor.skip(4 * sizeof(Vec3d));  // Inverses and the like.
    }
    return map;
}

std::optional<sparse::IndexMap> take_transform(Cursor& cursor) {
    const int64_t start = cursor.offset();
    if (take_string(cursor) != "NonlinearFrustumMap") {
        cursor.seek(start);
        return take_affine_map(cursor);
    }
    cursor.skip(2 * sizeof(Vec3d) + 2 * sizeof(double));  // A box, the taper and the depth.
    take_affine_map(cursor);
    return std::nullopt;
}

/// Sets the grid's type, and returns how its values are stored, but for their compression.
vdb::NodeCoding take_type(Cursor& cursor, ListedGrid& grid) {
    constexpr std::string_view half_suffix = "_HalfFloat";
    grid.type_name = take_string(cursor);
    std::string_view name = grid.type_name;
    const bool has_suffix = name.ends_with(half_suffix);
    if (has_suffix) name.remove_suffix(half_suffix.size());
    for (const auto& [known, type] : tree_types) {
        if (name != known) continue;
        grid.type = type;
        grid.is_half = type.scalar == Scalar::float16 || (has_suffix && type.is_real());
        return {.type = type, .saved_as_half = has_suffix && type.is_real()};
    }
    return {};
}

class VdbFile final : public sparse::GridList {
public:
    explicit VdbFile(const std::filesystem::path& path) : GridList(path) {
        Cursor cursor(file());
        const bool has_offsets = take_file_header(cursor);
        ListedGrid whole_file;
        take_metadata(cursor, whole_file);
        for (auto count = cursor.take<uint32_t>(); count > 0; --count) take_grid(cursor, has_offsets);
    }

    bool may_lack_grids() const override { return false; }

    void load(size_t grid, sparse::TreeSlot slot) const override {
        std::visit([&](auto* tree) { load_tree(grid, *tree); }, slot);
    }

private:
    struct StoredTree {
        Cursor bytes;
        vdb::NodeCoding coding;
    };

    void take_grid(Cursor& cursor, bool has_offsets) {
        // OpenVDB makes names unique with a number after this character.
        constexpr char suffix_mark = '\x1e';
        const std::string unique_name = take_string(cursor);
        ListedGrid grid{.name = unique_name.substr(0, unique_name.find(suffix_mark))};
        vdb::NodeCoding coding = take_type(cursor, grid);
        const std::string parent = take_string(cursor);
        const int64_t end = cursor.take<std::array<int64_t, 3>>().back();
        coding.compression = cursor.take<uint32_t>();
        take_metadata(cursor, grid);
        grid.map = take_transform(cursor);

        if (parent.empty()) {
            const int64_t size =
                has_offsets ? std::max<int64_t>(end, 0) - cursor.offset() : measure(cursor, grid, coding);
            trees_.push_back({cursor.part(size), coding});
            cursor.skip(size);
        } else {
            trees_.push_back(shared_tree(cursor, grid, parent));
        }
        by_unique_name_[unique_name] = grids().size();
        list(std::move(grid));
    }

    /// The size of the tree at the cursor.
    static int64_t measure(Cursor cursor, const ListedGrid& grid, const vdb::NodeCoding& coding) {
        if (!grid.type) {
            cursor.refuse(fmt::format("in a stream, grid {} of type {} cannot be skipped; save it as a file",
                                      sparse::quote_name(grid.name), sparse::quote_name(grid.type_name)));
        }
        const int64_t start = cursor.offset();
        vdb::skip_tree(cursor, coding);
        return cursor.offset() - start;
    }

    /// An instance has a transform of its own, and the tree of an earlier grid.
    StoredTree shared_tree(const Cursor& cursor, const ListedGrid& grid, const std::string& parent) const {
        const auto found = by_unique_name_.find(parent);
        if (found == by_unique_name_.end() || grids()[found->second].type_name != grid.type_name) {
            cursor.fail(fmt::format("the grid {}, whose tree another shares, is missing", sparse::quote_name(parent)));
        }
        return trees_[found->second];
    }

    template <class T>
    void load_tree(size_t grid, std::optional<sparse::Tree<T>>& tree) const {
        Cursor cursor = trees_[grid].bytes;
        sparse::Tree<T> loaded = vdb::read_tree<T>(cursor, trees_[grid].coding);
        if (cursor.remaining() != 0) cursor.fail("a tree ends before its grid does");
        tree.emplace(std::move(loaded));
    }

    std::vector<StoredTree> trees_;
    std::map<std::string, size_t> by_unique_name_;
};

}  // namespace

std::unique_ptr<GridReader> open_vdb(const std::filesystem::path& path) {
    return sparse::make_reader(std::make_unique<VdbFile>(path));
}

}  // namespace sdfgrid

#include "io/nvdb_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/nvdb/layout.h"
#include "io/nvdb/read_tree.h"
#include "io/sparse/sparse_reader.h"

namespace sdfgrid {
namespace {

using sparse::Cursor;
using sparse::ListedGrid;

struct KnownType {
    uint32_t number;  ///< In NanoVDB's GridType.
    std::string_view name;
    nvdb::NodeCoding coding;
};

constexpr std::array<KnownType, 9> known_types{{
    {1, "float", {{Scalar::float32}}},
    {2, "double", {{Scalar::float64}}},
    {4, "int32", {{Scalar::int32}}},
    {6, "Vec3f", {{Scalar::float32, 3}}},
    {7, "Vec3d", {{Scalar::float64, 3}}},
    {13, "Fp4", {{Scalar::float32}, 4}},
    {14, "Fp8", {{Scalar::float32}, 8}},
    {15, "Fp16", {{Scalar::float32}, 16}},
    {16, "FpN", {{Scalar::float32}, nvdb::NodeCoding::chosen_by_each_leaf}},
}};

std::string up_to_zero(std::string_view text) { return std::string(text.substr(0, text.find('\0'))); }

/// Returns the number of grids.
int take_segment_header(Cursor& cursor) {
    const bool is_first = cursor.offset() == 0;
    const auto header = cursor.take<nvdb::SegmentHeader>();
    if (header.magic == nvdb::later_grid_magic) {
        cursor.refuse("this is a NanoVDB grid without a file's header; save it with nanovdb::io::writeGrid");
    }
    if (header.magic != nvdb::magic && header.magic != nvdb::later_segment_magic) {
        if (is_first) cursor.refuse("this is not a NanoVDB file; check its extension");
        cursor.fail("a grid is followed by something else");
    }
    if (const uint32_t major = header.version >> nvdb::major_version_shift; major != nvdb::major_version) {
        cursor.refuse(fmt::format("NanoVDB's version {} cannot be read, only {}; convert the file to .vdb", major,
                                  nvdb::major_version));
    }
    if (header.codec != nvdb::Codec::none) {
        cursor.refuse(
            "a NanoVDB file that is compressed cannot be read in parts; save it without ZIP or Blosc, or "
            "convert it to .vdb");
    }
    return header.grid_count;
}

/// The blind data named `sdfgrid`, or nothing.
std::string find_description(Cursor cursor, const nvdb::GridHeader& header) {
    if (header.blind_count > 0) cursor.seek(cursor.offset(), header.blind_offset);
    for (uint32_t entry = 0; entry < header.blind_count; ++entry) {
        const int64_t start = cursor.offset();
        const auto blind = cursor.take<nvdb::BlindHeader>();
        if (up_to_zero({blind.name.data(), blind.name.size()}) != "sdfgrid") continue;
        cursor.seek(start, blind.offset);
        return up_to_zero(cursor.take_text(static_cast<int64_t>(blind.count)));
    }
    return {};
}

sparse::IndexMap index_map(const nvdb::Map<double>& map) {
    sparse::IndexMap result{.translation = map.translation};
    for (int axis = 0; axis < 3; ++axis) {
        result.axes[axis] = {map.matrix[axis], map.matrix[3 + axis], map.matrix[6 + axis]};
    }
    return result;
}

class NvdbFile final : public sparse::GridList {
public:
    explicit NvdbFile(const std::filesystem::path& path) : GridList(path) {
        Cursor cursor(file());
        take_segment(cursor);
        while (cursor.remaining() > 0) take_segment(cursor);
    }

    bool may_lack_grids() const override { return true; }

    void load(size_t grid, sparse::TreeSlot slot) const override {
        std::visit([&](auto* tree) { load_tree(grid, *tree); }, slot);
    }

private:
    struct StoredTree {
        Cursor bytes;
        nvdb::NodeCoding coding;
    };

    void take_segment(Cursor& cursor) {
        std::vector<std::pair<nvdb::GridSummary, std::string>> listed;
        for (int count = take_segment_header(cursor); count > 0; --count) {
            const auto summary = cursor.take<nvdb::GridSummary>();
            listed.emplace_back(summary, up_to_zero(cursor.take_text(summary.name_bytes)));
        }
        for (const auto& [summary, name] : listed) {
            const auto size = static_cast<int64_t>(summary.stored_bytes);
            add_grid(cursor.part(size), summary, name);
            cursor.skip(size);
        }
    }

    void add_grid(const Cursor& bytes, const nvdb::GridSummary& summary, const std::string& name) {
        const auto header = Cursor(bytes).take<nvdb::GridHeader>();
        if (header.magic != nvdb::magic && header.magic != nvdb::later_grid_magic) bytes.fail("no grid begins here");
        const auto type_number = static_cast<uint32_t>(header.type);
        ListedGrid grid{.name = name,
                        .type_name = fmt::format("number {}", type_number),
                        .is_level_set = header.grid_class == nvdb::GridClass::level_set,
                        .map = index_map(header.map),
                        .description = find_description(bytes, header),
                        .first_active = summary.index_bounds.min,
                        .last_active = summary.index_bounds.max};
        nvdb::NodeCoding coding;
        if (const auto* known = std::ranges::find(known_types, type_number, &KnownType::number);
            known != known_types.end()) {
            coding = known->coding;
            grid.type = coding.type;
            grid.type_name = known->name;
        }
        trees_.push_back({bytes, coding});
        list(std::move(grid));
    }

    template <class T>
    void load_tree(size_t grid, std::optional<sparse::Tree<T>>& tree) const {
        tree.emplace(nvdb::read_tree<T>(trees_[grid].bytes, trees_[grid].coding));
    }

    std::vector<StoredTree> trees_;
};

}  // namespace

std::unique_ptr<GridReader> open_nvdb(const std::filesystem::path& path) {
    return sparse::make_reader(std::make_unique<NvdbFile>(path));
}

}  // namespace sdfgrid

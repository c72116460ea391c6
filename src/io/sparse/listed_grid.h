#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "io/sparse/tree.h"
#include "io/sparse/values.h"

namespace sdfgrid::sparse {

/// Index (i, j, k) lies at translation + i * axes[0] + j * axes[1] + k * axes[2].
struct IndexMap {
    std::array<Vec3d, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    Vec3d translation{};

    bool operator==(const IndexMap&) const = default;
};

/// What a file says of one of its grids, short of the tree.
struct ListedGrid {
    std::string name{};
    std::string type_name{};          ///< For messages.
    std::optional<ValueType> type{};  ///< Unset if its trees cannot be read.
    bool is_half = false;             ///< Voxels are stored in 16 bits.
    bool is_level_set = false;
    std::optional<IndexMap> map{};                         ///< Unset if the transform is not affine.
    std::string description{};                             ///< What sdfgrid recorded, if it wrote the grid.
    Vec3i first_active{0, 0, 0}, last_active{-1, -1, -1};  ///< The box of the active voxels, if the file tells.
};

/// Where a tree of any type is to go.
using TreeSlot = std::variant<std::optional<Tree<float>>*, std::optional<Tree<int32_t>>*, std::optional<Tree<Vec3f>>*>;

/// A .vdb or .nvdb file that has been opened, and found whole. Several threads may read at a time.
class GridList {
public:
    explicit GridList(const std::filesystem::path& path) : file_(path) {}
    virtual ~GridList() = default;

    const InputFile& file() const { return file_; }
    const std::vector<ListedGrid>& grids() const { return grids_; }

    /// Whether the file could have lost its last grids without a trace.
    virtual bool may_lack_grids() const = 0;

    /// `grid` counts in grids(), and has a type that converts to the tree's. The list must outlive the tree.
    virtual void load(size_t grid, TreeSlot slot) const = 0;

protected:
    void list(ListedGrid grid) { grids_.push_back(std::move(grid)); }

private:
    InputFile file_;
    std::vector<ListedGrid> grids_;
};

}  // namespace sdfgrid::sparse

#pragma once

#include <string>
#include <vector>

#include "io/grid_reader.h"

namespace sdfgrid {

/// One grid of a pair, read in the pair's indices.
struct PairedGrid {
    const GridReader& reader;
    Vec3i offset{0, 0, 0};  ///< The grid's own index of the pair's sample (0, 0, 0).

    const StoredGrid& stored() const { return reader.stored(); }
    const FieldOptions& field() const { return stored().description.field; }
    Box own(const Box& box) const { return {box.begin + offset, box.end + offset}; }

    /// Half the width of its band, as a length; 0 if it is not known to be a band.
    double band() const { return band_limit(field(), stored().description.grid); }

    float distance_at(Vec3i sample) const {
        float value = 0;
        reader.read_distance(own({sample, sample + 1}), {&value, 1});
        return value;
    }
};

/// Two grids, A and B, laid over each other.
struct GridPair {
    PairedGrid a, b;
    Grid grid;                          ///< The samples to compare. If the two are misplaced, those of A.
    std::vector<std::string> misfit{};  ///< What differs in their placement. If anything does, no samples correspond.
    std::string overhang{};             ///< Says so if one stores samples where the other has none.

    bool is_sparse() const { return a.reader.is_sparse() && b.reader.is_sparse(); }
    bool is_uniform(const Box& box) const { return a.reader.is_uniform(a.own(box)) && b.reader.is_uniform(b.own(box)); }
};

/// A grid with no placement takes its partner's, and one with no dims of its own is aligned by its transform.
GridPair pair_grids(const GridReader& a, const GridReader& b);

}  // namespace sdfgrid

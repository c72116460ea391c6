#include "analyze/compare.h"

#include <fmt/format.h>

#include <algorithm>

#include "analyze/explain_difference.h"
#include "analyze/named_parts.h"
#include "analyze/write_difference.h"
#include "base/error.h"
#include "geom/vec_text.h"
#include "mesh/gltf_buffers.h"
#include "mesh/read_mesh.h"
#include "mesh/transform_mesh.h"

namespace sdfgrid {
namespace {

namespace fs = std::filesystem;

/// Beside a whole field, a band can differ by any amount. A file with no options may be a band too.
void check_tolerance(double tolerance, const PairedGrid& grid, const fs::path& path, const PairedGrid& partner) {
    const bool partner_is_whole = partner.stored().records_options && partner.band() == 0;
    // The limit of a band is rounded up, and the width that the user knows must be refused as well.
    if (grid.band() == 0 || partner_is_whole || tolerance < grid.band() * (1 - 1e-6)) return;
    throw Error(Fault::usage, fmt::format("{}: no distance in this band exceeds {:g}, so --tolerance {:g} would hide "
                                          "its differences; give a smaller length, in mesh units and not in voxels",
                                          path.string(), grid.band(), tolerance));
}

/// Whether both grids have a field. If only one does, that is a difference, unless the other's format has no room.
bool both_hold(std::string_view field, bool in_a, bool in_b, const GridPair& pair, Comparison& result) {
    if (in_a && in_b) {
        result.fields.emplace_back(field);
    } else if (in_a != in_b && (in_a ? pair.b : pair.a).stored().holds_one_field) {
        result.notes.push_back(fmt::format("{} not compared: the format of {} has none", field, in_a ? "B" : "A"));
    } else if (in_a != in_b) {
        result.differences.push_back(fmt::format("the {} field is missing from {}{}", field, in_a ? "B" : "A",
                                                 field == "index" ? "; --ignore-index skips it" : ""));
    }
    return in_a && in_b;
}

void compare_index_meaning(const StoredGrid& a, const StoredGrid& b, Comparison& result) {
    if (!a.records_options || !b.records_options) return;
    const auto kind = [](const StoredGrid& grid) { return index_kind_names[int(grid.description.field.index_by)]; };
    if (kind(a) != kind(b)) {
        result.differences.push_back(fmt::format("the index numbers {}s in A, but {}s in B", kind(a), kind(b)));
    } else if (a.description.index_names != b.description.index_names) {
        result.differences.push_back(fmt::format("the index's {} names differ", kind(a)));
    }
}

SampleRules choose_rules(const GridPair& pair, const CompareOptions& options, Comparison& result) {
    const FieldOptions &a = pair.a.field(), &b = pair.b.field();
    SampleRules rules{options.tolerance};
    result.fields = {"distance"};
    if (!options.ignore_index && (options.mesh || !options.tolerance)) {
        rules.checks_index = both_hold("index", a.with_index, b.with_index, pair, result);
    } else if (!options.ignore_index && (a.with_index || b.with_index)) {
        result.notes.emplace_back("index not compared: with --tolerance that takes --mesh");
    }
    if (rules.checks_index) compare_index_meaning(pair.a.stored(), pair.b.stored(), result);
    for (size_t field = 0; field < vector_field_names.size(); ++field) {
        rules.checks_vectors[field] =
            both_hold(vector_field_names[field], a.vectors[field], b.vectors[field], pair, result);
    }
    return rules;
}

/// The mesh as the bake saw it.
NamedParts read_parts(const fs::path& path, const GridPair& pair) {
    const GridDescription& made = (pair.a.stored().records_options ? pair.a : pair.b).stored().description;
    Mesh mesh = read_mesh(path, made.field.index_by);
    if (mesh.labels.names.size() != made.index_names.size()) {
        throw Error(Fault::input, fmt::format("{}: the grid names {} parts, but this mesh has {}; give the mesh that "
                                              "was baked",
                                              path.string(), made.index_names.size(), mesh.labels.names.size()));
    }
    transform_mesh(made.transform, mesh);
    return NamedParts(std::move(mesh));
}

bool are_equally_near(const NamedParts& parts, const GridPair& pair, double tolerance, Vec3i sample, NamedSample a,
                      NamedSample b) {
    if (a.index > b.index) std::swap(a, b);
    if (a.index < -1 || b.index >= parts.count()) return false;
    if (a.index == -1) {
        // The sample lies on the rim of a band, whose limit may have been rounded to 16 bits.
        const double band = std::max(pair.a.band(), pair.b.band());
        return band > 0 && std::abs(a.distance) >= band * 0.999 && std::abs(a.distance - b.distance) < tolerance;
    }
    const Vec3d point = pair.grid.position(sample);
    const double rounding = 1e-13 * (length(point) + length(pair.grid.voxel_size * pair.grid.dims.as<double>()));
    return std::abs(parts.distance(a.index, point) - parts.distance(b.index, point)) <= tolerance + rounding;
}

void list_findings(const SampleDifferences& found, Comparison& result) {
    const auto list = [&](const Finding& finding, std::string_view what) {
        if (finding.count == 0) return;
        result.differences.push_back(fmt::format("{} at {} {} {}", what, finding.count,
                                                 finding.count == 1 ? "sample:" : "samples, first", finding.first));
    };
    list(found.not_finite, "a distance is NaN or infinite");
    list(found.distances, "the distance differs");
    list(found.sign_flips, "the sign differs");
    list(found.indices, "the index differs");
    for (size_t field = 0; field < found.vectors.size(); ++field) {
        list(found.vectors[field], fmt::format("the {} field differs or is not finite", vector_field_names[field]));
    }
}

/// Two grids with no dims of their own also have a value everywhere else.
void compare_backgrounds(const GridPair& pair, double tolerance, Comparison& result) {
    if (!pair.a.stored().is_unbounded || !pair.b.stored().is_unbounded) return;
    const double a = pair.a.distance_at(pair.grid.dims), b = pair.b.distance_at(pair.grid.dims);
    if (std::abs(a - b) <= tolerance) return;
    result.differences.push_back(fmt::format("the background is {:.9g} in A, and {:.9g} in B", a, b));
}

void compare_values(const GridPair& pair, const CompareOptions& options, Comparison& result) {
    const double tolerance = options.tolerance.value_or(0);
    SampleRules rules = choose_rules(pair, options, result);
    std::optional<NamedParts> parts;
    if (options.mesh) {
        parts.emplace(read_parts(*options.mesh, pair));
        rules.forgives_index = [&](Vec3i sample, NamedSample a, NamedSample b) {
            return are_equally_near(*parts, pair, tolerance, sample, a, b);
        };
    }
    result.samples = compare_samples(pair, rules);
    list_findings(*result.samples, result);
    compare_backgrounds(pair, tolerance, result);
    if (!pair.overhang.empty()) result.differences.push_back(pair.overhang);
}

}  // namespace

double Comparison::rms() const {
    if (samples->not_finite.count > 0) return NAN;
    return std::sqrt(samples->sum_of_squares / static_cast<double>(grid.count()));
}

Comparison compare_grids(const fs::path& path_a, const fs::path& path_b, const CompareOptions& options) {
    const auto a = open_grid(path_a), b = open_grid(path_b);
    const GridPair pair = pair_grids(*a, *b);
    if (options.tolerance) {
        check_tolerance(*options.tolerance, pair.a, path_a, pair.b);
        check_tolerance(*options.tolerance, pair.b, path_b, pair.a);
    }
    if (options.diff) {
        check_difference_output(*options.diff, a->stored().files);
        check_difference_output(*options.diff, b->stored().files);
        if (options.mesh) check_difference_output(*options.diff, files_of_mesh(*options.mesh));
    }

    Comparison result;
    result.grid = pair.grid;
    result.differences = pair.misfit;
    if (pair.misfit.empty()) compare_values(pair, options, result);
    if (!result.samples || result.samples->distances.count > 0) result.explanation = explain_difference(pair);
    if (options.diff && result.samples) {
        write_difference(pair, result.samples->max_abs > 0 ? result.samples->at : pair.grid.dims / 2, *options.diff);
    } else if (options.diff) {
        result.notes.push_back(fmt::format("{} not written: the samples do not correspond", options.diff->string()));
    }
    return result;
}

}  // namespace sdfgrid

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>

#include "analyze/grid_facts.h"
#include "analyze/mesh_facts.h"
#include "base/error.h"
#include "base/json.h"
#include "command.h"
#include "console.h"
#include "io/description_json.h"
#include "mesh/read_mesh.h"
#include "threads.h"

namespace sdfgrid::cli {
namespace {

struct InfoRequest {
    std::filesystem::path file;
    bool json = false;
};

Json describe_mesh(const std::filesystem::path& path) {
    const MeshFacts facts = facts_about(read_mesh(path));
    return {{"input", path.string()},
            {"kind", "mesh"},
            {"triangles", facts.triangles},
            {"vertices", facts.vertices},
            {"min", json_of(facts.bounds.min)},
            {"max", json_of(facts.bounds.max)},
            {"size", json_of(facts.bounds.max - facts.bounds.min)},
            {"area", facts.area},
            {"boundary_edges", facts.defects.boundary_edges},
            {"open_edges", facts.defects.open_edges},
            {"non_manifold_edges", facts.non_manifold_edges},
            {"repeated_faces", facts.defects.repeated_faces},
            {"flipped_faces", facts.defects.flipped_faces},
            {"inner_faces", facts.defects.inner_faces},
            {"degenerate_faces", facts.degenerate_faces}};
}

Json field_names(const FieldOptions& field) {
    Json names = Json::array({"distance"});
    if (field.with_index) names.push_back("index");
    for (size_t which = 0; which < field.vectors.size(); ++which) {
        if (field.vectors[which]) names.push_back(vector_field_names[which]);
    }
    return names;
}

/// Null where the file does not tell, so that no default passes for a fact.
Json describe_placement(const StoredGrid& stored) {
    const Grid& grid = stored.description.grid;
    const auto if_placed = [&](Vec3d value) { return stored.has_placement ? json_of(value) : Json(); };
    return {{"dims", json_of(grid.dims)},
            {"origin", if_placed(grid.origin)},
            {"voxel_size", if_placed(grid.voxel_size)},
            {"last_sample", if_placed(grid.position(grid.dims - 1))},
            {"samples", grid.count()}};
}

Json describe_making(const StoredGrid& stored) {
    const Json recorded = description_json(stored.description);
    Json made{{"half", recorded["half"]}};
    for (const char* name : {"signed", "offset", "band", "invert", "index", "index_names", "transform"}) {
        made[name] = stored.records_options ? recorded.value(name, Json()) : Json();
    }
    if (stored.description.field.band > 0) made["band"] = recorded["band"];
    return made;
}

Json describe_grid(const std::filesystem::path& path) {
    const auto grid = open_grid(path);
    const StoredGrid& stored = grid->stored();
    const auto [range, not_finite] = facts_about(*grid);
    const auto if_any = [has_range = range.min <= range.max](float value) {
        return has_range ? Json(value + 0.0) : Json();
    };
    Json facts{{"input", path.string()}, {"kind", "grid"}, {"files", Json::array()}};
    for (const auto& file : stored.files) facts["files"].push_back(file.string());
    facts.update(describe_placement(stored));
    facts.update({{"fields", field_names(stored.description.field)},
                  {"min", if_any(range.min)},
                  {"max", if_any(range.max)},
                  {"inside", stored.description.field.invert ? range.positive : range.negative},
                  {"not_finite", not_finite}});
    facts.update(describe_making(stored));
    return facts;
}

/// A file of neither kind goes to the mesh reader, which can tell what an archive or a CAD model is.
Json describe_file(const std::filesystem::path& path) {
    if (has_grid_extension(path)) return describe_grid(path);
    try {
        return describe_mesh(path);
    } catch (const Error& error) {
        if (has_mesh_extension(path)) throw;
        throw Error(error.fault(), fmt::format("{} (a grid's name ends in {})", error.what(), grid_extensions()));
    }
}

std::string scalar_text(const Json& value, bool is_exact) {
    if (value.is_number_float())
        return is_exact ? fmt::to_string(value.get<double>()) : fmt::format("{:.9g}", value.get<double>());
    return printable(value.is_string() ? value.get<std::string>() : json_text(value));
}

/// Lists are written with commas, as the options take them.
std::string value_text(const Json& value, bool is_exact) {
    if (!value.is_array()) return scalar_text(value, is_exact);
    std::vector<std::string> items;
    for (const Json& item : value) items.push_back(scalar_text(item, is_exact));
    return fmt::format("{}", fmt::join(items, ","));
}

/// One fact a line, under the name that it has in the JSON, and none for a null. A placement has every digit, so that
/// it can be pasted into another command.
std::string as_text(const Json& facts) {
    std::string text;
    const auto add = [&](const std::string& name, const Json& value) {
        text += fmt::format("{:19} {}\n", name, value_text(value, name == "origin" || name == "voxel_size"));
    };
    for (const auto& fact : facts.items()) {
        if (fact.value().is_object()) {
            for (const auto& part : fact.value().items()) add(fact.key() + "." + part.key(), part.value());
        } else if (!fact.value().is_null()) {
            add(fact.key(), fact.value());
        }
    }
    return text;
}

int run_info(const InfoRequest& request) {
    Json facts;
    run_on_threads({}, [&] { facts = describe_file(request.file); });
    print(request.json ? json_text(facts) + "\n" : as_text(facts));
    return 0;
}

}  // namespace

Command info_command() {
    const auto request = std::make_shared<InfoRequest>();
    const Option file{"FILE", "FILE", "The mesh or grid", [request](const std::string& name) { request->file = name; },
                      true};
    return {"info",
            "Print the counts, size and defects of a mesh, or the placement, range and options of a grid",
            {{"Files", {file}}, {"Options", {flag("--json", "Print one JSON object", request->json)}}},
            "  sdfgrid info mesh.obj\n"
            "  sdfgrid info mesh.vdb --json",
            [request] { return run_info(*request); }};
}

}  // namespace sdfgrid::cli

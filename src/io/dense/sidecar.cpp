#include "io/dense/sidecar.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>

#include "base/json.h"
#include "io/dense/header_text.h"
#include "io/description_json.h"
#include "io/input_file.h"

namespace sdfgrid {
namespace {

namespace fs = std::filesystem;

/// The value of a key that must be one of `choices`. The first is the default.
std::string_view choice(const Json& json, const char* key, std::initializer_list<std::string_view> choices,
                        const fs::path& path) {
    if (!json.contains(key)) return *choices.begin();
    for (const std::string_view name : choices) {
        if (json[key].is_string() && json[key].get_ref<const std::string&>() == name) return name;
    }
    refuse_input(path, fmt::format("{} must be one of {}", key, fmt::join(choices.begin(), choices.end(), ", ")));
}

bool lists(const Json& sidecar, DenseField field) {
    return sidecar.contains("fields") && sidecar["fields"].contains(dense_field_names[field]);
}

Json sidecar_json(const fs::path& grid, const GridDescription& description) {
    const auto layout = [&](DenseField field) {
        return layout_of(field, description.grid.dims, description.field.half);
    };
    Json json = description_json(description);
    json["type"] = name_of(layout(distance_array).type);
    json["order"] = "x-fastest";
    json["byte_order"] = "little";
    for (const DenseField field : dense_fields(description.field)) {
        Json entry{{"file", path_of(field, grid).filename().string()}, {"type", name_of(layout(field).type)}};
        if (layout(field).components > 1) entry["components"] = layout(field).components;
        json["fields"][dense_field_names[field]] = entry;
    }
    return json;
}

/// Only names that a bake to `grid` could have written count, so a copied or edited sidecar costs no other file.
std::vector<fs::path> listed_companions(const fs::path& grid) {
    const Json old = Json::parse(std::ifstream(sidecar_path(grid)), nullptr, /*allow_exceptions=*/false);
    std::vector<DenseField> fields = every_dense_field();
    std::erase_if(fields, [&](DenseField field) {
        if (!lists(old, field)) return true;
        const Json& entry = old["fields"][dense_field_names[field]];
        return !entry.contains("file") ||
               json_text(entry["file"]) != json_text(path_of(field, grid).filename().string());
    });
    return companion_paths(fields, grid);
}

}  // namespace

fs::path sidecar_path(const fs::path& grid) { return grid.string() + ".json"; }

void add_sidecar(const fs::path& grid, const GridDescription& description, FileSet& files) {
    const std::string text = json_text(sidecar_json(grid, description), 2) + '\n';
    files.add_marker(sidecar_path(grid)).write_at(0, std::as_bytes(std::span(text)));
    files.retire_found([grid] { return listed_companions(grid); });
}

std::vector<fs::path> companions_with_sidecar(const fs::path& grid, const FieldOptions& field) {
    std::vector<fs::path> companions = listed_companions(grid);
    for (const fs::path& file : companion_paths(dense_fields(field), grid)) companions.push_back(file);
    companions.push_back(sidecar_path(grid));
    return companions;
}

std::optional<Sidecar> read_sidecar(const fs::path& grid) {
    const fs::path path = sidecar_path(grid);
    if (std::error_code unreadable; !fs::exists(path, unreadable)) return std::nullopt;
    const InputFile file(path);
    if (file.size() > longest_header) refuse_input(path, "this is too long for a grid's description");
    const std::string text = file.text_at(0, longest_header);
    StoredGrid stored{.description = parse_description(text, path.string()), .files = {path}};

    const Json json = Json::parse(text);
    stored.records_options = json.contains("signed");
    FieldOptions& field = stored.description.field;
    field.with_index |= lists(json, index_array);
    for (int which = 0; which < std::ssize(field.vectors); ++which) {
        field.vectors[which] |= lists(json, array_of(VectorField{which}));
    }
    const ArrayLayout distance{
        .dims = stored.description.grid.dims,
        .type = scalar_named(choice(json, "type", {"float32", "float16", "float64"}, path)).value_or(Scalar::float32),
        .axes = choice(json, "order", {"x-fastest", "z-fastest"}, path) == "x-fastest" ? x_fastest : z_fastest,
        .is_big_endian = choice(json, "byte_order", {"little", "big"}, path) == "big"};
    return Sidecar{std::move(stored), distance};
}

}  // namespace sdfgrid

#include <fmt/format.h>

#include "io/dense/dense_reader.h"
#include "io/dense/gunzip.h"
#include "io/dense/header_text.h"
#include "io/dense/nrrd.h"
#include "io/dense/nrrd_space.h"
#include "io/description_json.h"

namespace sdfgrid {
namespace {

namespace fs = std::filesystem;

/// A byte skip that means: the samples are the last bytes of the file.
constexpr int64_t skip_to_samples = -1;

bool is_gzip(const NrrdHeader& header) {
    const std::string encoding = header.lower_case("encoding");
    if (encoding != "raw" && encoding != "gzip" && encoding != "gz") header.refuse("encoding", "raw or gzip");
    return encoding != "raw";
}

int64_t skip_of(const NrrdHeader& header, std::string_view field, int64_t least) {
    constexpr double most = 1e15;
    const double skip = header.has(field) ? header.numbers(field, 1)[0] : 0;
    if (skip >= static_cast<double>(least) && skip <= most && skip == std::floor(skip))
        return static_cast<int64_t>(skip);
    header.refuse(field, "a count");
}

fs::path data_path(const NrrdHeader& header) {
    if (!header.has("data file")) return header.path();
    const std::string& name = header.text("data file");
    const bool is_pattern = name.find('%') != std::string::npos && split(name).size() >= 4;
    if (name.starts_with("LIST") || is_pattern) header.refuse("data file", "one file");
    return header.path().parent_path() / name;
}

int64_t byte_after_lines(const InputFile& file, int64_t offset, int64_t lines) {
    while (lines > 0) {
        const std::string text = file.text_at(offset, 4096);
        if (text.empty()) refuse_input(file.path(), "the file is cut short, in the lines to skip");
        for (size_t i = 0; i < text.size() && lines > 0; ++i, ++offset) lines -= text[i] == '\n' ? 1 : 0;
    }
    return offset;
}

ArrayReader open_array(const NrrdHeader& header, const ArrayLayout& layout) {
    InputFile file(data_path(header));
    const int64_t offset =
        byte_after_lines(file, header.has("data file") ? 0 : header.end(), skip_of(header, "line skip", 0));
    const int64_t room = file.size() - offset;
    if (!is_gzip(header)) {
        int64_t skip = skip_of(header, "byte skip", skip_to_samples);
        if (skip == skip_to_samples) skip = layout.fits_in(room) ? room - layout.bytes() : 0;
        return {std::move(file), offset + skip, layout};
    }
    if (!layout.fits_in(room * greatest_gzip_ratio))
        refuse_input(file.path(), "the file is cut short, in its gzip data");
    const int64_t skip = skip_of(header, "byte skip", 0);
    InputFile unpacked = gunzip(file, offset, skip + layout.bytes());
    check_array_size(file.path(), unpacked.size() - skip, layout);
    return {std::move(unpacked), skip, layout};
}

/// A tool that crops or moves a grid may keep its description, which then no longer applies.
StoredGrid stored_grid(const NrrdHeader& header, const NrrdSpace& space) {
    if (!space.grid) return unplaced_grid(space.layout.dims);
    if (!header.description().empty()) {
        const GridDescription description = parse_description(header.description(), header.path().string());
        const Grid& made = description.grid;
        if (made.dims == space.grid->dims && made.origin == space.grid->origin &&
            made.voxel_size == space.grid->voxel_size) {
            return {.description = description};
        }
    }
    return foreign_grid(header.path(), *space.grid);
}

}  // namespace

std::unique_ptr<GridReader> open_nrrd(const fs::path& path) {
    const NrrdHeader header{InputFile(path)};
    is_gzip(header);  // Before other fields are missed that only binary encodings need.
    const NrrdSpace space = nrrd_space(header);
    StoredGrid stored = stored_grid(header, space);
    if (header.has("data file")) stored.files.push_back(data_path(header));
    const auto open_companion = [&](DenseField /*field*/, const fs::path& file) {
        const NrrdHeader companion{InputFile(file)};
        if (companion.description() != header.description()) {
            refuse_input(file, fmt::format("it was not made together with {}; bake them again", path.string()));
        }
        return open_array(companion, nrrd_space(companion).layout);
    };
    return make_dense_reader(path, std::move(stored), open_array(header, space.layout), open_companion);
}

}  // namespace sdfgrid

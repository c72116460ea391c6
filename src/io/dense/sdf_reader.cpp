#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include "base/text.h"
#include "io/dense/dense_reader.h"
#include "io/dense/header_text.h"
#include "io/dense/sdf.h"
#include "io/dense/unpacked_file.h"

namespace sdfgrid {
namespace {

namespace fs = std::filesystem;

constexpr int64_t block_bytes = 1 << 18;
constexpr int header_lines = 3;

bool is_space(char c) { return is_blank(c) || c == '\n' || c == '\r'; }

/// Removes a line of `count` numbers from the text.
std::vector<double> take_numbers(std::string_view& text, size_t count, std::string_view place, const fs::path& path) {
    const size_t end = text.find('\n');
    const std::vector<std::string_view> words = split(text.substr(0, end));
    if (end == std::string_view::npos || words.size() != count) {
        refuse_input(path, fmt::format("{}: expected {} and a line end, as SDFGen writes them", place,
                                       count == 1 ? "one number" : "three numbers"));
    }
    text.remove_prefix(end + 1);
    return numbers_in(words, path, place);
}

/// Returns the grid, and the byte after the header.
std::pair<Grid, int64_t> read_header(const InputFile& file) {
    const std::string head = file.text_at(0, 4096);
    std::string_view text = head;
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    const std::vector<double> dims = take_numbers(text, 3, "line 1 (dims)", file.path());
    const std::vector<double> origin = take_numbers(text, 3, "line 2 (origin)", file.path());
    const double voxel = take_numbers(text, 1, "line 3 (voxel size)", file.path())[0];
    const Grid grid{{origin[0], origin[1], origin[2]},
                    {voxel, voxel, voxel},
                    checked_dims(file.path(), {dims[0], dims[1], dims[2]})};
    return {grid, head.size() - text.size()};
}

struct ParsedBlock {
    std::vector<float> values;
    int64_t line_ends = 0;
    std::string bad_word;  ///< If not empty, parsing stopped here.
};

/// Requires text that ends in white space.
ParsedBlock parse_block(const std::string& text) {
    ParsedBlock block;
    const char* const end = text.data() + text.size();
    for (const char* at = text.data(); at < end;) {
        if (is_space(*at)) {
            block.line_ends += *at++ == '\n' ? 1 : 0;
            continue;
        }
        float value = 0;
        const char* word_end = fast_float::from_chars(at, end, value).ptr;
        if (!is_space(*word_end)) {
            word_end = std::find_if(at, end, is_space);
            const std::optional<double> rare_spelling = parse_number({at, word_end});
            if (!rare_spelling) {
                block.bad_word = {at, word_end};
                break;
            }
            value = static_cast<float>(*rare_spelling);
        }
        block.values.push_back(value);
        at = word_end;
    }
    return block;
}

/// The text from `offset` up to some white space.
std::string block_at(const InputFile& file, int64_t offset) {
    std::string text = file.text_at(offset, block_bytes);
    const size_t last_space = text.find_last_of(white_space);
    if (last_space == std::string::npos) {
        refuse_input(file.path(), fmt::format("byte {}: the value here has no line end, so the file may be cut short; "
                                              "add one if it is whole",
                                              offset));
    }
    text.resize(last_space + 1);
    return text;
}

InputFile parse_values(const InputFile& file, int64_t offset, int64_t count) {
    UnpackedFile floats;
    int64_t line = header_lines + 1;
    // The pipeline passes only pointers, since TBB does not free what waits in it when a stage throws.
    struct Slot {
        std::string text;
        ParsedBlock block;
    };
    std::vector<Slot> slots(size_t{2} * tbb::this_task_arena::max_concurrency());
    size_t taken = 0;
    const auto take_block = [&](tbb::flow_control& flow) -> Slot* {
        if (offset == file.size()) {
            flow.stop();
            return nullptr;
        }
        Slot& slot = slots[taken++ % slots.size()];
        slot.text = block_at(file, offset);
        offset += std::ssize(slot.text);
        return &slot;
    };
    const auto parse = [](Slot* slot) {
        slot->block = parse_block(slot->text);
        return slot;
    };
    const auto append = [&](Slot* slot) {
        const ParsedBlock& block = slot->block;
        line += block.line_ends;
        if (!block.bad_word.empty()) {
            refuse_input(file.path(), fmt::format("line {}: {} is not a number", line, quote_field(block.bad_word)));
        }
        floats.append(std::as_bytes(std::span(block.values)));
    };
    tbb::this_task_arena::isolate([&] {
        tbb::parallel_pipeline(slots.size(),
                               tbb::make_filter<void, Slot*>(tbb::filter_mode::serial_in_order, take_block) &
                                   tbb::make_filter<Slot*, Slot*>(tbb::filter_mode::parallel, parse) &
                                   tbb::make_filter<Slot*, void>(tbb::filter_mode::serial_in_order, append));
    });
    if (const int64_t found = floats.size() / value_bytes; found != count) {
        refuse_input(file.path(), fmt::format("the file is {}: it has {} values, but its dims need {}",
                                              found < count ? "cut short" : "too long", found, count));
    }
    return std::move(floats).finish();
}

}  // namespace

std::unique_ptr<GridReader> open_sdf(const fs::path& path) {
    const InputFile file(path);
    const auto [grid, first_byte] = read_header(file);
    StoredGrid stored = foreign_grid(path, grid);
    stored.holds_one_field = true;
    return make_dense_reader(path, std::move(stored), {parse_values(file, first_byte, grid.count()), 0, {grid.dims}});
}

}  // namespace sdfgrid

#include "io/dense/nrrd_header.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "io/dense/header_text.h"

namespace sdfgrid {
namespace {

constexpr std::string_view description_key = "sdfgrid:=";

/// Names of fields ignore letter case, and may leave out their spaces.
std::string key_of(std::string_view field) {
    std::string key = in_lower_case(field);
    std::erase(key, ' ');
    return key == "centerings" ? "centers" : key;
}

std::string unescaped(std::string_view value) {
    std::string text;
    for (size_t i = 0; i < value.size(); ++i) {
        text += value[i];
        if (value.substr(i).starts_with("\\\\")) ++i;
    }
    return text;
}

/// The header up to its blank line, or else the whole file, as a detached header needs none.
std::string header_text(const InputFile& file) {
    for (int64_t size = 4096; size <= longest_header; size *= 4) {
        std::string text = file.text_at(0, size);
        if (!text.starts_with("NRRD000")) refuse_input(file.path(), "this is not a NRRD file");
        const size_t last_line_end = std::min(text.find("\n\n"), text.find("\n\r\n"));
        if (last_line_end != std::string::npos) return text.substr(0, text.find('\n', last_line_end + 1) + 1);
        if (size >= file.size()) return text;
    }
    refuse_input(file.path(), "the header has no end");
}

}  // namespace

std::string nrrd_description_line(std::string_view description) {
    std::string line(description_key);
    for (const char c : description) {
        // VTK takes any line with a colon and a space for a field. Here those can only be in a JSON string.
        if (c == ' ' && line.back() == ':') {
            line += "\\\\u0020";
        } else {
            line.append(c == '\\' ? 2 : 1, c);
        }
    }
    return line + '\n';
}

NrrdHeader::NrrdHeader(const InputFile& file) : path_(file.path()) {
    const std::string text = header_text(file);
    end_ = std::ssize(text);
    int64_t number = 2;
    for (size_t before = text.find('\n'); before != std::string::npos; ++number) {
        const size_t after = text.find('\n', before + 1);
        add_line(trimmed(std::string_view(text).substr(before + 1, after - before - 1)), number);
        before = after;
        // A list of data files takes up the remaining lines.
        if (has("data file") && this->text("data file").starts_with("LIST")) break;
    }
}

void NrrdHeader::add_line(std::string_view line, int64_t number) {
    if (line.empty() || line.starts_with('#')) return;
    if (line.starts_with(description_key)) description_ = unescaped(line.substr(description_key.size()));
    const size_t colon = line.find(':');
    if (colon == std::string_view::npos) {
        refuse_input(path_, fmt::format("line {}: {} is not a field of a NRRD header", number, quote_field(line)));
    }
    const bool is_key_and_value = line.find(":=") < line.find(": ");
    if (!is_key_and_value && !fields_.emplace(key_of(line.substr(0, colon)), trimmed(line.substr(colon + 1))).second) {
        refuse_input(path_, fmt::format("line {}: {} appears twice", number, quote_field(line.substr(0, colon))));
    }
}

bool NrrdHeader::has(std::string_view field) const { return fields_.contains(key_of(field)); }

const std::string& NrrdHeader::text(std::string_view field) const {
    if (!has(field)) refuse_input(path_, fmt::format("the header lacks '{}'", field));
    return fields_.at(key_of(field));
}

std::string NrrdHeader::lower_case(std::string_view field) const { return in_lower_case(text(field)); }

std::vector<double> NrrdHeader::numbers(std::string_view field, size_t count) const {
    const std::string value = lower_case(field);
    std::vector<std::string_view> words = split(value, " \t(,)");
    std::erase(words, "none");
    if (words.size() != count) refuse(field, fmt::format("{} numbers", count));
    return numbers_in(words, path_, field);
}

void NrrdHeader::refuse(std::string_view field, std::string_view supported) const {
    refuse_input(path_,
                 fmt::format("{} {} is not supported; it must be {}", field, quote_field(text(field)), supported));
}

}  // namespace sdfgrid

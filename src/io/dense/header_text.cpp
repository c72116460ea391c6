#include "io/dense/header_text.h"

#include <fmt/format.h>

#include "io/input_file.h"

namespace sdfgrid {

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
    return text.substr(0, text.find_last_not_of(white_space) + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    constexpr size_t most_words = 64;
    std::vector<std::string_view> words;
    for (size_t begin = text.find_first_not_of(separators); begin < text.size() && words.size() < most_words;) {
        const size_t end = text.find_first_of(separators, begin);
        words.push_back(text.substr(begin, end - begin));
        begin = text.find_first_not_of(separators, end);
    }
    return words;
}

std::vector<double> numbers_in(const std::vector<std::string_view>& words, const std::filesystem::path& path,
                               std::string_view place) {
    std::vector<double> numbers;
    for (const std::string_view word : words) {
        const std::optional<double> number = parse_number(word);
        if (!number) refuse_input(path, fmt::format("{}: {} is not a number", place, quote_field(word)));
        numbers.push_back(*number);
    }
    return numbers;
}

}  // namespace sdfgrid

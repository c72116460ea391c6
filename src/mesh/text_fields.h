#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/text.h"

namespace sdfgrid {

inline bool is_blank(char c) { return c == ' ' || c == '\t'; }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

inline std::string_view trim(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

/// Whether a field spells `word`, which is in lower case, in any case.
inline bool is_word(std::string_view field, std::string_view word) {
    return std::ranges::equal(field, word, {}, [](char c) { return to_lower_case(c); });
}

/// Removes the first blank-separated field from `text` and returns it. It is empty when none is left.
inline std::string_view take_field(std::string_view& text) {
    size_t begin = 0;
    while (begin < text.size() && is_blank(text[begin])) ++begin;
    size_t end = begin;
    while (end < text.size() && !is_blank(text[end])) ++end;
    const std::string_view field(text.data() + begin, end - begin);
    text.remove_prefix(end);
    return field;
}

/// The double nearest to the decimal number that fills `field`, so that every spelling of a number gives the same bits.
/// It may have a plus sign and a decimal comma. Infinities and NaNs count as numbers, also as Windows prints them.
std::optional<double> parse_number(std::string_view field);

/// Does take_field() and parse_number() in one pass over the text.
std::optional<double> take_number(std::string_view& text, std::string_view& field);

/// The value of a field that is all digits.
std::optional<int64_t> parse_count(std::string_view field);

/// Whether a field, like 1,234, could have either a decimal comma or a thousands separator.
bool may_group_thousands(std::string_view field);

/// The start of a field, in quotes and in printable ASCII, for an error message.
std::string quote_field(std::string_view field);

}  // namespace sdfgrid

#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace sdfgrid {

/// That of UTF-8.
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Only ASCII letters change, whatever the locale.
inline char to_lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

inline std::string in_lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = to_lower_case(c);
    return lower;
}

/// With its dot, and in lower case, since an extension names the same format in any case.
inline std::string extension_of(const std::filesystem::path& path) { return in_lower_case(path.extension().native()); }

/// What lies between the separators, empty parts included. An empty text is one empty part.
inline std::vector<std::string_view> split_at(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (size_t begin = 0; begin <= text.size();) {
        const size_t end = std::min(text.find(separator, begin), text.size());
        parts.push_back(text.substr(begin, end - begin));
        begin = end + 1;
    }
    return parts;
}

/// Such as "a, b or c".
template <class Names>
std::string any_one_of(const Names& names) {
    std::string text;
    for (size_t i = 0; i < names.size(); ++i) {
        (text += i == 0 ? "" : i + 1 < names.size() ? ", " : " or ") += names[i];
    }
    return text;
}

}  // namespace sdfgrid

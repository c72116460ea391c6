#include "mesh/text_fields.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <charconv>
#include <limits>

namespace sdfgrid {

std::optional<double> parse_number(std::string_view field) {
    if (field.starts_with('+') && !field.starts_with("+-")) field.remove_prefix(1);
    const char* const end = field.data() + field.size();
    for (const char decimal_mark : {'.', ','}) {
        double value = 0;
        const fast_float::parse_options options(fast_float::chars_format::general, decimal_mark);
        const auto result = fast_float::from_chars_advanced(field.data(), end, value, options);
        // A number out of range comes back as zero or infinity, which is its nearest double.
        if (result.ptr == end && result.ec != std::errc::invalid_argument) return value;
    }
    if (field.starts_with("1.#") || field.starts_with("-1.#")) return std::numeric_limits<double>::quiet_NaN();
    return std::nullopt;
}

std::optional<double> take_number(std::string_view& text, std::string_view& field) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    const char* const end = text.data() + text.size();
    double value = 0;
    const auto result = fast_float::from_chars(text.data(), end, value);
    if (result.ec == std::errc{} && (result.ptr == end || is_blank(*result.ptr))) {
        field = {text.data(), result.ptr};
        text.remove_prefix(field.size());
        return value;
    }
    field = take_field(text);
    return parse_number(field);
}

std::optional<int64_t> parse_count(std::string_view field) {
    const char* const end = field.data() + field.size();
    int64_t count = 0;
    const auto result = std::from_chars(field.data(), end, count);
    if (result.ec != std::errc{} || result.ptr != end || count < 0) return std::nullopt;
    return count;
}

bool may_group_thousands(std::string_view field) {
    if (field.size() < 5 || field[field.size() - 4] != ',') return false;
    if (field.front() == '-' || field.front() == '+') field.remove_prefix(1);
    return field.size() <= 7 && field.front() != '0' && field.front() != ',';
}

std::string quote_field(std::string_view field) {
    constexpr size_t longest = 40;
    std::string quoted = "'";
    for (const char c : field.substr(0, longest)) {
        quoted += c >= ' ' && c <= '~' ? std::string(1, c) : fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
    }
    return quoted + (field.size() > longest ? "...'" : "'");
}

}  // namespace sdfgrid

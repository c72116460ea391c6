#include "values.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

#include "base/error.h"
#include "base/text.h"

namespace sdfgrid::cli {
namespace {

[[noreturn]] void refuse(std::string_view text, std::string_view expected) {
    throw Error(Fault::usage, fmt::format("expected {}, not '{}'", expected, text));
}

}  // namespace

template <class T>
T parse_number(std::string_view text) {
    // Spaces come with lists pasted from other programs, and from_chars takes neither them nor a plus sign.
    std::string_view digits = text.substr(std::min(text.find_first_not_of(' '), text.size()));
    digits = digits.substr(0, digits.find_last_not_of(' ') + 1);
    if (digits.starts_with('+') && !digits.starts_with("+-")) digits.remove_prefix(1);

    T value{};
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error == std::errc::result_out_of_range) throw Error(Fault::usage, fmt::format("{} is out of range", text));
    if (error != std::errc{} || end != digits.data() + digits.size()) {
        refuse(text, std::is_integral_v<T> ? "a whole number" : "a number");
    }
    return value;
}

template <class T>
Vec3<T> parse_triple(std::string_view text) {
    const auto parts = split_at(text, ',');
    if (parts.size() != 3) refuse(text, "three numbers with commas between them");
    return {parse_number<T>(parts[0]), parse_number<T>(parts[1]), parse_number<T>(parts[2])};
}

template int32_t parse_number<int32_t>(std::string_view);
template double parse_number<double>(std::string_view);
template Vec3i parse_triple<int32_t>(std::string_view);
template Vec3d parse_triple<double>(std::string_view);

Vec3d parse_one_or_three(std::string_view text) {
    const size_t count = split_at(text, ',').size();
    if (count == 3) return parse_triple<double>(text);
    if (count != 1) refuse(text, "one number, or three with commas between them");
    const auto value = parse_number<double>(text);
    return {value, value, value};
}

Bounds parse_bounds(std::string_view text) {
    const auto parts = split_at(text, ',');
    if (parts.size() != 6) refuse(text, "six numbers with commas between them");
    const auto number = [&](size_t place) { return parse_number<double>(parts[place]); };
    return {{number(0), number(1), number(2)}, {number(3), number(4), number(5)}};
}

double parse_tolerance(std::string_view text) {
    const auto tolerance = parse_number<double>(text);
    if (!std::isfinite(tolerance) || tolerance < 0) refuse(text, "0, or a finite length above 0");
    return std::abs(tolerance);  // Without the sign of -0.
}

int parse_choice(std::string_view text, std::span<const std::string_view> names) {
    const auto found = std::find(names.begin(), names.end(), text);
    if (found == names.end()) refuse(text, any_one_of(names));
    return static_cast<int>(found - names.begin());
}

int64_t parse_bytes(std::string_view text) {
    constexpr std::string_view expected = "a size such as 512M or 2G";
    const size_t unit_at = std::min(text.find_first_not_of("0123456789."), text.size());
    if (unit_at == 0) refuse(text, expected);
    const std::string unit = in_lower_case(text.substr(unit_at));
    auto bytes = parse_number<double>(text.substr(0, unit_at));
    for (const std::string prefix : {"", "k", "m", "g", "t"}) {
        if (unit == prefix || unit == prefix + "b" || unit == prefix + "ib") {
            if (bytes > 0x1p50) refuse(text, "at most 1024T");
            return static_cast<int64_t>(bytes);
        }
        bytes *= 1024;
    }
    refuse(text, expected);
}

std::vector<DeviceChoice> parse_devices(std::string_view text) {
    constexpr std::string_view numbered = "cuda:";
    if (text == "auto") return {{DeviceKind::automatic, 0}};
    if (text == "cpu") return {{DeviceKind::cpu, 0}};
    if (text == "cuda") return {{DeviceKind::cuda, 0}};
    if (!text.starts_with(numbered)) refuse(text, "auto, cpu, cuda or cuda:K");

    std::vector<DeviceChoice> devices;
    for (const std::string_view part : split_at(text.substr(numbered.size()), ',')) {
        devices.push_back({DeviceKind::cuda, parse_number<int32_t>(part)});
        if (devices.back().ordinal < 0) refuse(part, "a GPU's number, counted from 0");
    }
    return devices;
}

}  // namespace sdfgrid::cli

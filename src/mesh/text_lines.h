#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "mesh/text_fields.h"

namespace sdfgrid {

/// Where the line that holds `position` is over, its line end included.
inline size_t after_line(std::string_view text, size_t position) {
    while (position < text.size() && text[position] != '\n' && text[position] != '\r') ++position;
    if (position + 1 < text.size() && text[position] == '\r' && text[position + 1] == '\n') ++position;
    return std::min(position + 1, text.size());
}

/// Walks the lines of a text, which end in LF, CR LF or CR. A # starts a comment.
class TextLines {
public:
    TextLines(std::string_view text, int64_t lines_before) : text_(text), line_(lines_before) {}

    /// The number of the last line taken.
    int64_t line() const { return line_; }

    /// What follows the last line taken.
    std::string_view rest() const { return {text_.data() + position_, text_.size() - position_}; }

    /// Whether the text stopped within the last line taken.
    bool ended_mid_line() const { return ended_mid_line_; }

    /// The next line, without its comment and the blanks around it.
    std::string_view take() {
        // Files that were joined with cat have a byte-order mark on later lines too.
        while (rest().starts_with(byte_order_mark)) position_ += byte_order_mark.size();
        line_end_ = std::min(line_feeds_.find(text_, position_), returns_.find(text_, position_));
        size_t hash = hashes_.find(text_, position_);
        while (hash < line_end_ && is_in_windows_number(hash)) hash = hashes_.find(text_, hash + 1);
        const std::string_view content(text_.data() + position_, std::min(hash, line_end_) - position_);
        ended_mid_line_ = line_end_ == text_.size() && hash >= line_end_;
        position_ = after_line(text_, line_end_);
        ++line_;
        return trim(content);
    }

    /// Takes lines up to one that holds something. Returns false at the end.
    bool next(std::string_view& content) {
        constexpr std::string_view dos_end_of_file = "\x1A";
        while (position_ < text_.size()) {
            content = take();
            if (!content.empty() && content != dos_end_of_file) return true;
        }
        return false;
    }

    /// The name that runs from `begin` to the end of the last line taken. Names like "Material #25" are common, so
    /// only a # between blanks starts a comment here.
    std::string_view name_from(const char* begin) const {
        const std::string_view name(begin, text_.data() + line_end_);
        for (std::string_view rest = name; !rest.empty();) {
            const std::string_view field = take_field(rest);
            if (field == "#") return trim({begin, field.data()});
        }
        return trim(name);
    }

private:
    /// Finds a character, or else the end, from positions that never decrease. It searches no byte twice.
    struct Finder {
        char wanted;
        size_t found = 0;

        size_t find(std::string_view text, size_t from) {
            if (found <= from) found = std::min(text.find(wanted, from), text.size());
            return found;
        }
    };

    /// Whether the # at `position` belongs to 1.#INF, 1.#IND, 1.#QNAN or 1.#SNAN, and so starts no comment.
    bool is_in_windows_number(size_t position) const {
        if (!text_.substr(0, position).ends_with("1.")) return false;
        const std::string_view after = text_.substr(position + 1);
        return after.starts_with('I') || after.starts_with('Q') || after.starts_with('S');
    }

    std::string_view text_;
    size_t position_ = 0, line_end_ = 0;
    Finder line_feeds_{'\n'}, returns_{'\r'}, hashes_{'#'};
    int64_t line_;
    bool ended_mid_line_ = false;
};

}  // namespace sdfgrid

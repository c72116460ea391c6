// The syntax of binary and text FBX files.

#include "fbx_records.h"

#include <algorithm>
#include <cstring>

#include "base/text.h"
#include "refuse.h"

namespace sdfgrid::scenes::fbx {
namespace {

constexpr int most_levels = 64;

void check_version(int64_t version) {
    if (version < 7000) refuse("FBX version {} is not supported; export it as FBX 2011 or later", version);
}

class Parser {
public:
    explicit Parser(std::string_view bytes) : bytes_(bytes) {}

    Record binary_file() {
        constexpr size_t signature_bytes = 23;
        take(signature_bytes);
        const auto version = take<uint32_t>();
        check_version(version);
        has_long_offsets_ = version >= 7500;
        Record file;
        while (add_binary_record(file, 0)) {
        }
        return file;
    }

    Record text_file() {
        if (bytes_.starts_with(byte_order_mark)) take(byte_order_mark.size());
        Record file;
        add_text_records(file, 0);
        const Record& version = file["FBXHeaderExtension"]["FBXVersion"];
        if (version.values.empty()) refuse("it has no FBX header; export it again");
        check_version(version.number<int64_t>());
        return file;
    }

private:
    [[noreturn]] void fail(std::string_view cause) const {
        refuse("byte {}: not valid FBX: {}; export it again", at_, cause);
    }

    std::string_view take(size_t count) {
        if (count > bytes_.size() - at_) refuse("the file is cut short at byte {}; get it again", bytes_.size());
        at_ += count;
        return bytes_.substr(at_ - count, count);
    }

    template <class Number>
    Number take() {
        Number number{};
        std::memcpy(&number, take(sizeof number).data(), sizeof number);
        return number;
    }

    uint64_t take_offset() { return has_long_offsets_ ? take<uint64_t>() : take<uint32_t>(); }

    Value binary_value() {
        const char type = take<char>();
        const auto is_one_of = [&](std::string_view types) { return types.find(type) != std::string_view::npos; };
        if (is_one_of("BCZ")) return {take(1), type};
        if (is_one_of("Y")) return {take(2), type};
        if (is_one_of("IF")) return {take(4), type};
        if (is_one_of("LD")) return {take(8), type};
        if (is_one_of("SR")) return {take(take<uint32_t>()), type};
        if (!is_one_of("bcilfd")) fail("a value has an unknown type");
        const auto count = take<uint32_t>(), encoding = take<uint32_t>();
        return {take(take<uint32_t>()), type, encoding != 0, count};
    }

    /// Returns false at the empty record that ends a list.
    bool add_binary_record(Record& parent, int depth) {  // NOLINT(misc-no-recursion): the depth is checked
        if (depth > most_levels) fail("records are nested too deeply");
        const uint64_t end = take_offset(), value_count = take_offset();
        take_offset();  // The size of the values.
        const std::string_view name = take(take<uint8_t>());
        if (end == 0) return false;
        Record& record = parent.children.emplace_back();
        record.name = name;
        for (uint64_t i = 0; i < value_count; ++i) record.values.push_back(binary_value());
        while (at_ < end && add_binary_record(record, depth + 1)) {
        }
        if (at_ != end) fail("a record does not end where it says");
        return true;
    }

    /// Takes the mark too, and returns what came before it.
    std::string_view take_through(char mark) {
        const std::string_view text = take(bytes_.substr(at_).find(mark));
        take(1);
        return text;
    }

    void skip_to(size_t place) { at_ = std::min(place, bytes_.size()); }

    /// Returns whether anything follows the blanks, commas and comments.
    bool find_token() {
        for (;; skip_to(bytes_.find('\n', at_))) {
            skip_to(bytes_.find_first_not_of(std::string_view(" \t\r\n,\0", 6), at_));
            if (at_ == bytes_.size() || bytes_[at_] != ';') return at_ < bytes_.size();
        }
    }

    /// It has the form *3 { a: 1,2,3 }, and the star has been taken.
    Value text_array() {
        const Record count{"array", {{take_through('{')}}, {}};
        const std::string_view body = take_through('}');
        return {body.substr(body.find(':') + 1), Value::written_out, false,
                static_cast<uint32_t>(count.number<int64_t>())};
    }

    void add_text_records(Record& parent, int depth) {  // NOLINT(misc-no-recursion): the depth is checked
        if (depth > most_levels) fail("records are nested too deeply");
        const auto latest = [&]() -> Record& {
            if (parent.children.empty()) fail("a name and a colon should come first");
            return parent.children.back();
        };
        while (find_token() || depth > 0) {
            const size_t start = at_;
            const char first = take<char>();
            if (first == '}') {
                if (depth == 0) fail("this brace closes nothing");
                return;
            }
            if (first == '{') {
                add_text_records(latest(), depth + 1);
            } else if (first == '"' || first == '*') {
                latest().values.push_back(first == '*' ? text_array() : Value{take_through('"')});
            } else {
                skip_to(bytes_.find_first_of(" \t\r\n,;:{}", at_));
                const std::string_view word = bytes_.substr(start, at_ - start);
                const bool is_name = bytes_.substr(at_).starts_with(':');
                if (is_name) parent.children.push_back({word, {}, {}});
                if (!is_name) latest().values.push_back({word});
                at_ += size_t{is_name};
            }
        }
    }

    std::string_view bytes_;
    size_t at_ = 0;
    bool has_long_offsets_ = false;
};

}  // namespace

const Record& Record::operator[](std::string_view child) const {
    static const Record none;
    const auto found = std::ranges::find(children, child, &Record::name);
    return found == children.end() ? none : *found;
}

Record parse(std::string_view bytes) {
    return bytes.starts_with("Kaydara FBX Binary") ? Parser(bytes).binary_file() : Parser(bytes).text_file();
}

}  // namespace sdfgrid::scenes::fbx

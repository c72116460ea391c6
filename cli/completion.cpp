#include "completion.h"

#include "base/text.h"

namespace sdfgrid::cli {

Offer offer_for(const Option& option) {
    if (!option.choices.empty()) return Offer::choices;
    if (option.value == "DIR") return Offer::folders;
    for (const char* name : {"FILE", "MESH", "GRID", "OUT", "PICTURE"}) {
        if (option.value.find(name) != std::string::npos) return Offer::paths;
    }
    return option.is_positional() ? Offer::paths : Offer::nothing;
}

std::vector<Option> options_of(const Command& command) {
    std::vector<Option> options{help_flag()};
    for (const OptionGroup& group : command.groups) {
        options.insert(options.end(), group.options.begin(), group.options.end());
    }
    return options;
}

std::vector<std::string> spellings(const Option& option) {
    const std::vector<std::string_view> names = split_at(option.names, ',');
    return {names.begin(), names.end()};
}

std::string single_quoted(std::string_view text) {
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
    return word + "'";
}

std::string backslashed(std::string_view text, std::string_view special) {
    std::string escaped;
    for (const char letter : text) {
        if (special.find(letter) != std::string_view::npos) escaped += '\\';
        escaped += letter;
    }
    return escaped;
}

}  // namespace sdfgrid::cli

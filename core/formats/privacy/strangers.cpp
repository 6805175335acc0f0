#include "core/formats/privacy/strangers.h"

#include "core/base/ascii.h"

namespace clscope::analysis {
namespace {

bool isNameCharacter(char c) {
    return isWordCharacter(c) || c == '.' || c == '-' || c == '+' || static_cast<unsigned char>(c) > 127;
}

std::string_view leadingName(std::string_view text) {
    return text.substr(
        0, static_cast<std::size_t>(std::ranges::find_if_not(text, isNameCharacter) - text.begin()));
}

/// The length of a "/home/" or one of its kin at the start of `text`.
std::size_t homesLength(std::string_view text) {
    for (const std::string_view homes : {"/home/", "/Users/", "\\Users\\", "\\users\\"}) {
        if (text.starts_with(homes)) return homes.size();
    }
    return 0;
}

/// On Windows the folder's name may have blanks in it.
std::string_view homeName(std::string_view rest, bool windows) {
    const auto end = rest.substr(0, 40).find_first_of("\\>");
    return windows && end != std::string_view::npos ? rest.substr(0, end) : leadingName(rest);
}

}  // namespace

std::vector<Host> removeStrangers(std::string& text) {
    std::vector<Host> found;
    std::string result;
    for (std::string_view rest = text; !rest.empty();) {
        std::string_view taken = leadingName(rest);
        const std::string_view after = rest.substr(taken.size());
        // "CPU@2.4GHz" and "1.2@build" are no addresses.
        const std::string_view host = after.starts_with('@') ? leadingName(after.substr(1)) : "";
        if (const std::size_t homes = homesLength(rest); homes > 0) {
            const std::string_view user = homeName(rest.substr(homes), rest.starts_with('\\'));
            found.push_back({.user = std::string(user)});
            result.append(rest.substr(0, homes)).append(user.empty() ? "" : "USER");
            taken = rest.substr(0, homes + user.size());
        } else if (!taken.empty() && !host.empty() && !findVersion(taken) && !host.ends_with("Hz")) {
            found.push_back({.name = std::string(host), .user = std::string(taken)});
            result += "USER@HOST";
            taken = rest.substr(0, taken.size() + 1 + host.size());
        } else {
            taken = rest.substr(0, std::max<std::size_t>(taken.size(), 1));
            result += taken;
        }
        rest.remove_prefix(taken.size());
    }
    text = std::move(result);
    return found;
}

}  // namespace clscope::analysis

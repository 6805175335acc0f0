#include "core/formats/import/dialect.h"

#include <array>

#include "core/formats/import/words.h"

namespace clscope::importing {
namespace {

/// What follows `label`, with any run of blanks standing for any other.
std::optional<std::string_view> after(std::string_view label, std::string_view line) {
    for (const char wanted : label) {
        if (wanted == ' ' ? takeAny(line, blanks).empty() : !take(line, {&wanted, 1})) return std::nullopt;
    }
    return line;
}

std::optional<std::string_view> valueAfter(const Label& label, std::string_view line, bool colons) {
    auto rest = after(label.text, line);
    if (!rest) return std::nullopt;
    if (rest->empty() || contains("#([=", label.text.substr(label.text.size() - 1))) return trimmed(*rest);
    const bool separated = isBlank(rest->front());
    // hashcat leads up to its colons with dots, which word processors turn into ellipses.
    while (!takeAny(*rest, colons ? " \t." : blanks).empty() || (colons && take(*rest, "…"))) {
    }
    if (take(*rest, ":") ? !colons : colons || !separated) return std::nullopt;
    return trimmed(*rest);
}

}  // namespace

std::span<const Dialect* const> textDialects() {
    static const std::array all{&clinfoText(), &amdClinfo(), &clinfoRaw(),  &keyValues(),
                                &viennaCl(),   &hashcat(),   &clinfoList(), &clinfoRawList()};
    return all;
}

std::vector<const catalog::Property*> propertiesOf(std::string_view target) {
    std::vector<const catalog::Property*> properties;
    for (const std::string& name : split(target, " "))
        properties.push_back(catalog::findProperty(name.starts_with("CL_") ? name : "CL_DEVICE_" + name));
    return properties;
}

std::optional<Labelled> findLabel(const Dialect& dialect, std::string_view line) {
    // The end of a wrapped error, which may start with the label of what was asked.
    if (line.ends_with('>') && !contains(line, "<")) return std::nullopt;
    std::optional<Labelled> best;
    for (const Label& label : dialect.labels) {
        if (!line.starts_with(label.text.front()) || (best && best->label.text.size() > label.text.size()))
            continue;
        const auto value = valueAfter(label, line, dialect.colons);
        if (!value) continue;
        const auto words = 1 + std::ranges::count(label.text, ' ');
        const bool plain = words <= (dialect.colons ? 2 : 1) && label.role <= Role::Known;
        best = Labelled{.label = label, .value = *value, .weak = plain};
    }
    return best || !dialect.match ? best : dialect.match(line);
}

}  // namespace clscope::importing

#include "core/model/json/mapping.h"

#include "core/model/json/result_fields.h"

namespace clscope::json {
namespace {

constexpr int deepestNesting = 64;

bool nestsTooDeeply(std::string_view text) {
    int depth = 0;
    bool quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"') quoted = !quoted;
        if (quoted && c == '\\') ++at;
        if (!quoted && (c == '[' || c == '{') && ++depth > deepestNesting) return true;
        if (!quoted && (c == ']' || c == '}')) --depth;
    }
    return false;
}

/// Indentation is half of a saved report, and the parser takes as long over a space as over a digit.
/// No string of valid JSON holds a line feed.
std::string unindented(std::string_view text) {
    std::string lean;
    lean.reserve(text.size());
    while (!text.empty()) {
        const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
        lean += line.substr(std::min(line.find_first_not_of(' '), line.size()));
        text.remove_prefix(line.size());
    }
    return lean;
}

template <class T>
PropertyValue readAs(const Input& input) {
    T value{};
    read(input, value);
    return value;
}

}  // namespace

Result<> checkNesting(std::string_view text) {
    if (!nestsTooDeeply(text)) return {};
    return failure(formatText("its JSON is nested more than {} deep", deepestNesting));
}

Result<Input> parse(std::string_view text) {
    const std::string lean = unindented(text);
    if (const auto nesting = checkNesting(lean); !nesting) return failure(nesting.error());
    try {
        // After a mistake, the text as it was gives the right column.
        Input document = Input::parse(lean, nullptr, false);
        if (document.is_discarded()) return Input::parse(text);
        return document;
    } catch (const Input::exception& error) {
        // The library's text starts with its own error number and may end with a long excerpt.
        std::string_view why = error.what();
        why = why.substr(why.find("] ") + 2);
        return failure("it is not valid JSON: " +
                       std::string(why.substr(0, std::min<std::size_t>(why.find("; last read"), 200))));
    }
}

std::string dump(const Output& value, bool indented) {
    return value.dump(indented ? 1 : -1, ' ', false, Output::error_handler_t::replace) +
           (indented ? "\n" : "");
}

Output writeReal(double value) {
    const bool whole = value == std::floor(value) && !std::signbit(value) && value < 0x1p53;
    return whole ? Output(static_cast<std::uint64_t>(value)) : Output(value);
}

Output writeValues(const std::vector<double>& values) {
    Output array = Output::array();
    for (const double value : values) {
        if (std::isnan(value)) {
            array.push_back("nan");
        } else if (std::isinf(value)) {
            array.push_back(value > 0 ? "inf" : "-inf");
        } else {
            array.push_back(writeReal(value));
        }
    }
    return array;
}

std::vector<double> readValues(const Input& input) {
    expect(input.is_array(), "an array");
    std::vector<double> values;
    for (const Input& each : input) {
        const auto special = each.is_string() ? parseReal(each.get_ref<const std::string&>()) : std::nullopt;
        expect(special || each.is_number(), R"(numbers, "inf", "-inf" or "nan")");
        values.push_back(special ? *special : each.get<double>());
    }
    return values;
}

Output writeProperty(const PropertyValue& value) {
    return std::visit([](const auto& each) { return write(each); }, value);
}

PropertyValue readProperty(const Input& input) {
    if (input.is_boolean()) return readAs<bool>(input);
    if (input.is_number()) return readAs<std::uint64_t>(input);
    if (input.is_string()) return readAs<std::string>(input);
    expect(input.is_array(), "a boolean, number, string or array");
    if (input.empty() || input.front().is_string()) return readAs<Strings>(input);
    return input.front().is_number() ? readAs<Numbers>(input) : readAs<std::vector<NamedVersion>>(input);
}

}  // namespace clscope::json

#pragma once

#include <cmath>
#include <limits>
#include <stdexcept>

#include <nlohmann/json.hpp>

#include "core/base/enum_names.h"
#include "core/base/result.h"
#include "core/base/version.h"
#include "core/model/answers.h"
#include "core/model/json/fields.h"

// Writes and reads JSON through the fields() of fields.h.

namespace clscope::json {

using Input = nlohmann::json;
using Output = nlohmann::ordered_json;

/// Refuses what is nested too deeply for a recursive reader.
Result<> checkNesting(std::string_view text);
/// Parses, after that check.
Result<Input> parse(std::string_view text);
/// Bytes that are not UTF-8, as a path may hold, are replaced rather than refused.
std::string dump(const Output& value, bool indented);

/// A value of the wrong kind. The path grows as the exception leaves each enclosing value.
class WrongValue : public std::runtime_error {
public:
    explicit WrongValue(const std::string& problem) : std::runtime_error(problem) {}
    void within(const std::string& place) { path_.insert(0, place); }
    [[nodiscard]] std::string message() const {
        return (path_.empty() ? "the document" : path_.substr(1)) + " " + what();
    }

private:
    std::string path_;
};

template <class T>
Output write(const T& value);
template <class T>
void read(const Input& input, T& value);

Output writeReal(double value);
Output writeValues(const std::vector<double>& values);
Output writeProperty(const PropertyValue& value);
std::vector<double> readValues(const Input& input);
PropertyValue readProperty(const Input& input);

inline void expect(bool holds, std::string_view kind) {
    if (!holds) throw WrongValue("should be " + std::string(kind));
}

template <class T>
void readAt(const Input& input, T& value, const auto& place) {
    try {
        read(input, value);
    } catch (WrongValue& error) {
        error.within(place());
        throw;
    }
}

struct Writer {
    Output object = Output::object();

    void need(const char* key, const auto& member, TextKind /*kind*/ = {}) { object[key] = write(member); }
    void keep(const char* key, const auto& member, TextKind /*kind*/ = {}) { need(key, member); }
    template <class T>
    void operator()(const char* key, const T& member, TextKind /*kind*/ = {}) {
        if constexpr (requires { member.empty(); }) {
            if (!member.empty()) need(key, member);
        } else if (static_cast<bool>(member)) {
            need(key, member);
        }
    }
};

struct Reader {
    /// Lets a fields() fill in what an earlier version did not write.
    static constexpr bool reads = true;

    const Input* object;

    void need(const char* key, auto& member, TextKind /*kind*/ = {}) const {
        if (!object->contains(key)) throw WrongValue(formatText("has no \"{}\"", key));
        keep(key, member);
    }
    void keep(const char* key, auto& member, TextKind /*kind*/ = {}) const {
        const auto found = object->find(key);
        if (found != object->end()) readAt(*found, member, [key] { return formatText(".{}", key); });
    }
    void operator()(const char* key, auto& member, TextKind /*kind*/ = {}) const { keep(key, member); }
};

template <class T>
Output write(const T& value) {
    if constexpr (std::is_integral_v<T> || std::is_same_v<T, std::string>) {
        return value;
    } else if constexpr (std::is_same_v<T, double>) {
        return writeReal(value);
    } else if constexpr (std::is_same_v<T, std::vector<double>>) {
        return writeValues(value);
    } else if constexpr (std::is_same_v<T, PropertyValue>) {
        return writeProperty(value);
    } else if constexpr (std::is_same_v<T, Version>) {
        return toText(value);
    } else if constexpr (std::is_enum_v<T>) {
        return nameOf(value);
    } else if constexpr (Optional<T>) {
        return value ? write(*value) : Output();
    } else if constexpr (Keyed<T>) {
        // The keys are distinct already; operator[] would search for each.
        Output::object_t object;
        for (const auto& [key, each] : value) object.emplace_back(key, write(each));
        return object;
    } else if constexpr (Listed<T>) {
        Output array = Output::array();
        for (const auto& each : value) array.push_back(write(each));
        return array;
    } else {
        Writer writer;
        fields(writer, const_cast<T&>(value));  // A Writer only reads the members.
        return std::move(writer.object);
    }
}

template <class T>
void readScalar(const Input& input, T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        expect(input.is_boolean(), "true or false");
    } else if constexpr (std::is_same_v<T, std::int64_t>) {
        expect(input.is_number_integer(), "a whole number");
    } else if constexpr (std::is_integral_v<T>) {
        expect(input.is_number_unsigned(), "a whole number, zero or more");
    } else if constexpr (std::is_same_v<T, double>) {
        expect(input.is_number(), "a number");
    } else {
        expect(input.is_string(), "a string");
    }
    input.get_to(value);
}

/// Reads a value that is written as a string, through `convert`.
template <class T>
T readNamed(const Input& input, const auto& convert, std::string_view kind) {
    const std::optional<T> value =
        input.is_string() ? convert(input.get_ref<const std::string&>()) : std::nullopt;
    if (!value) throw WrongValue("should be " + std::string(kind));
    return *value;
}

template <class T>
void read(const Input& input, T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
        readScalar(input, value);
    } else if constexpr (std::is_same_v<T, std::vector<double>>) {
        value = readValues(input);
    } else if constexpr (std::is_same_v<T, PropertyValue>) {
        value = readProperty(input);
    } else if constexpr (std::is_same_v<T, Version>) {
        value = readNamed<T>(input, findVersion, "a version such as \"1.2\"");
    } else if constexpr (std::is_enum_v<T>) {
        constexpr auto names = namesOf(T{});
        static const std::string kind = "one of " + join({names.begin(), names.end()}, ", ");
        value = readNamed<T>(input, enumNamed<T>, kind);
    } else if constexpr (Optional<T>) {
        if (!input.is_null()) read(input, value.emplace(typename T::value_type{}));
    } else if constexpr (Keyed<T>) {
        expect(input.is_object(), "an object");
        for (const auto& item : input.items())
            readAt(item.value(), value[item.key()], [&] { return "." + item.key(); });
    } else if constexpr (Listed<T>) {
        expect(input.is_array(), "an array");
        for (const Input& each : input)
            readAt(each, value.emplace_back(), [&] { return formatText("[{}]", value.size() - 1); });
    } else {
        expect(input.is_object(), "an object");
        const Reader reader{&input};
        fields(reader, value);
    }
}

}  // namespace clscope::json

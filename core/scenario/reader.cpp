// A file's cases and steps, from its tables.

#include "core/base/foreign_text.h"
#include "core/catalog/features.h"
#include "core/scenario/headers.h"
#include "core/scenario/table_reader.h"

namespace clscope::scenario {
namespace {

/// One value on an axis.
struct Point {
    std::string name;
    Strings needs;
    Dictionary<std::string> variables;
};

Limits limitsFor(Use use) {
    return use == Use::Check ? Limits{} : limitsOfRun;
}

class FileReader {
public:
    FileReader(const toml::table& root, const Beside& beside, Use use)
        : root_(root), use_(use), reading_{beside, limitsFor(use)} {}

    File read() {
        TableReader top(root_, reading_);
        std::uint64_t format = 0;
        if (!top.has("format"))
            throw BadFile(root_, formatText("a scenario begins with format = {}", fileFormat));
        top("format", format);
        if (format == 0 || format > fileFormat)
            throw BadFile(*top.take("format"),
                          formatText("its format is {}, and this clscope reads 1{}", format,
                                     format > fileFormat ? ". Update clscope" : ""));
        File file;
        fields(top, file.about);
        top("claim", file.claim);
        if (top.has("claim")) requireFeatures(*top.take("claim"), {file.claim});
        top("success", file.success);
        top("place", file.place);
        top("vouches_for", file.vouchesFor);
        for (const Point& point : points(top.take("axes"))) file.cases.push_back(readCase(top, point));
        top.finish();
        return file;
    }

private:
    static void requireFeatures(const toml::node& at, const Strings& names) {
        for (const std::string& name : names) {
            if (!catalog::claimOf({}, name))
                throw BadFile(at, formatText("\"{}\" is not a feature. The choices are {}",
                                             shortened(name, 60), catalog::featureChoices()));
        }
    }

    static Strings features(TableReader& table, std::string_view key) {
        Strings names;
        table(key, names);
        if (!names.empty()) requireFeatures(*table.take(key), names);
        return names;
    }

    Point pointAt(const std::string& axis, const toml::node& node) {
        if (!node.is_table()) {
            const std::string text = TableReader(root_, reading_).textOf(node, axis);
            return {.name = text, .variables = {{axis, text}}};
        }
        TableReader table(node, reading_);
        Point point{.needs = features(table, "needs")};
        table.need("name", point.name);
        point.variables[axis] = point.name;
        for (const auto& [key, value] : *node.as_table()) {
            if (key != "name" && key != "needs") point.variables[std::string(key)] = table.textOf(value, key);
        }
        return point;
    }

    /// Every combination, the first axis changing slowest.
    std::vector<Point> points(const toml::node* axes) {
        std::vector<Point> all(1);
        if (!axes) return all;
        if (!axes->is_table()) throw BadFile(*axes, "axes should be a table, such as { N = [1, 2] }");
        std::vector<std::pair<std::string, const toml::node*>> inOrder;
        double count = 1;
        for (const auto& [name, values] : *axes->as_table()) {
            inOrder.emplace_back(name, &values);
            count *= static_cast<double>(itemsOf(values).size());
        }
        constexpr std::size_t mostAxes = 16;
        if (count == 0) throw BadFile(*axes, "an axis has no values");
        if (inOrder.size() > mostAxes)
            throw BadFile(*axes, formatText("there are more than {} axes", mostAxes));
        if (count > mostCases)
            throw BadFile(*axes, formatText("its axes give {} cases, and the limit is {}",
                                            formatFigure(count), formatCount(mostCases)));
        std::ranges::sort(inOrder, std::less<>(),
                          [](const auto& axis) { return axis.second->source().begin; });

        for (const auto& [axis, values] : inOrder) {
            std::vector<Point> longer;
            for (const Point& before : all) {
                for (const toml::node* value : itemsOf(*values)) {
                    Point& point = longer.emplace_back(pointAt(axis, *value));
                    point.name = shortened(trimmed(before.name + " " + point.name), 200);
                    appendAll(point.needs, before.needs);
                    for (const auto& variable : before.variables) {
                        reading_.spend(*value, variable.first.size() + variable.second.size());
                        point.variables.insert(variable);
                    }
                }
            }
            all = std::move(longer);
        }
        return all;
    }

    Case readCase(TableReader& top, const Point& point) {
        reading_.variables = point.variables;
        reading_.scenario = {};
        Case result{.name = point.name, .needs = features(top, "needs")};
        appendAll(result.needs, point.needs);
        if (const toml::node* choices = top.take("more_options")) {
            for (const toml::node* node : itemsOf(*choices)) {
                TableReader table(*node, reading_);
                Choice& choice =
                    result.choices.emplace_back(features(table, "if"), features(table, "unless"));
                table.need("use", choice.options);
                table.finish();
                requireNoPaths(*node, choice.options);
            }
        }
        add(top.has("source") ? *top.take("source") : root_, program(top, root_));

        const toml::node* steps = top.take("steps");
        if (steps && itemsOf(*steps).size() > mostSteps)
            throw BadFile(*steps, formatText("there are more than {} steps", mostSteps));
        for (const toml::node* node : steps ? itemsOf(*steps) : std::vector<const toml::node*>{}) {
            TableReader table(*node, reading_);
            Action next = step(table, *node);
            table.finish();
            add(*node, std::move(next));
        }
        if (const std::uint64_t bytes = reading_.scenario.dataBytes(); bytes > reading_.limits.data)
            throw BadFile(*steps, formatText("the steps have {} of data, and the limit is {}",
                                             formatBytes(bytes), formatBytes(reading_.limits.data)));
        result.scenario = std::move(reading_.scenario);
        return result;
    }

    void add(const toml::node& at, Action next) {
        if (const std::string why = objection(reading_.scenario, next); !why.empty()) throw BadFile(at, why);
        reading_.scenario.steps.push_back(std::move(next));
    }

    Action step(TableReader& table, const toml::node& at) {
        const auto filled = [&](auto blank) {
            fields(table, blank);
            return blank;
        };
        if (table.has("source")) return program(table, at);
        if (table.has("launch")) return filled(Launch{});
        if (table.has("expect")) return filled(Expect{});
        // "local" is also a key of a launch, so these come last.
        for (const std::string_view name : namesOf(Storage{})) {
            if (table.has(name) && !table.has("global"))
                return filled(Create{.storage = *enumNamed<Storage>(name)});
        }
        throw BadFile(at,
                      "a step needs one of the keys buffer, image, svm, local, scalar, sampler, launch, "
                      "expect and source");
    }

    Build program(TableReader& table, const toml::node& at) {
        Build build;
        fields(table, build);
        if (use_ == Use::Own) return build;
        requireNoPaths(table.has("options") ? *table.take("options") : at, build.options);
        const toml::node& source = *table.take("source");
        auto whole = withHeaders(build.source, [&](const std::string& name, const std::string& /*includer*/) {
            return header(source, name);
        });
        if (!whole) throw BadFile(source, whole.error());
        build.source = std::move(*whole);
        return build;
    }

    static void requireNoPaths(const toml::node& at, const std::string& options) {
        for (const std::string& option : split(options, " \t\n\"'")) {
            if (namesPath(option))
                throw BadFile(at, formatText("{} would read other files. Keep headers beside this one",
                                             shortened(option, 60)));
        }
    }

    Header header(const toml::node& at, const std::string& name) {
        if (name.empty()) throw BadFile(at, "an #include gives no name in quotes");
        const Blob file = reading_.fileBeside(at, name);
        reading_.spend(at, file.size + (4 * kibi));
        auto text = decodeTextFile(file.whole());
        if (!text) throw BadFile(at, formatText("cannot use {}: {}", name, text.error()));
        return {.identity = name, .text = std::move(*text)};
    }

    const toml::table& root_;
    Use use_;
    Reading reading_;
};

/// toml++ 3.3 recurses over a dotted key's parts, without limit.
bool hasEndlessKey(std::string_view text) {
    std::size_t dots = 0;
    return std::ranges::any_of(text, [&](char c) {
        dots = c == '\n' || c == ',' || c == '=' ? 0 : dots + (c == '.' ? 1 : 0);
        return dots > 256;
    });
}

}  // namespace

Result<File> readFile(std::string_view bytes, const Beside& beside, Use use) {
    if (const auto most = limitsFor(use).file; bytes.size() > most)
        return failure("it is larger than " + formatBytes(most));
    const auto text = decodeTextFile(bytes);
    if (!text) return failure(text.error());
    if (use != Use::Own && hasEndlessKey(*text)) return failure("a key has too many parts");
    try {
        return FileReader(toml::parse(*text), beside, use).read();
    } catch (const toml::parse_error& error) {
        return failure(
            formatText("line {}: it is not TOML. {}", error.source().begin.line, error.description()));
    } catch (const BadFile& error) {
        return failure(error.what());
    }
}

}  // namespace clscope::scenario

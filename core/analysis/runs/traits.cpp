#include "core/analysis/runs/traits.h"

#include <span>

#include "core/analysis/runs/declarations.h"
#include "core/base/ascii.h"
#include "core/scenario/headers.h"

namespace clscope::analysis {
namespace {

using namespace scenario;

struct Latitude {
    std::string_view id;
    /// Words with blanks between. One that ends in _ stands for all that start so.
    std::string_view words;
    Explains explains;
    /// Follows the word.
    std::string_view summary;
    std::string_view fix;
};

constexpr Latitude groupSize{
    groupSizeLeftOpen,
    "get_local_id get_local_size get_group_id get_num_groups get_local_linear_id get_enqueued_local_size "
    "barrier work_group_ async_work_group_copy async_work_group_strided_copy local __local",
    Explains::Any, "depends on the work-group, and without a local size each driver chooses its own.",
    "Give the local size that your program uses."};

constexpr Latitude atomicOrder{
    "atomic_order", "atomic_ atom_", Explains::Any,
    "gives what the order of the work-items makes it, and that order is open.",
    "Compare only what does not depend on the order: sort the output, or sum in a second kernel."};

constexpr auto latitudes = std::to_array<Latitude>({
    {"native_precision", "native_ half_ fast_length fast_normalize fast_distance mad", Explains::Any,
     "is as precise as each device likes.",
     "Use the precise function instead. If the devices then agree, this was the cause."},
    {"sub_group_size", "sub_group_ intel_sub_group_ get_sub_group_ get_max_sub_group_size get_num_sub_groups",
     Explains::Any, "depends on the size of a sub-group, which each device chooses.",
     "Make the result the same for any size of sub-group, or use work-groups and barriers."},
    {"linear_filter", "CLK_FILTER_LINEAR", Explains::Any, "has no set precision.",
     "Use CLK_FILTER_NEAREST, and interpolate in the kernel."},
    {"image_bounds", "CLK_ADDRESS_NONE", Explains::Any, "gives undefined values outside the image.",
     "Try CLK_ADDRESS_CLAMP_TO_EDGE."},
    {"integer_range", "mul24 mad24", Explains::Integers, "is defined only for values of 24 bits.",
     "Use * instead."},
    {"not_finite", "min max clamp mix step smoothstep", Explains::NonFinite,
     "is undefined for an infinity or a NaN.", "Use fmin and fmax, or inputs that keep the values finite."},
});

bool matches(std::string_view word, const Strings& patterns) {
    return std::ranges::any_of(patterns, [&](const std::string& each) {
        return each.ends_with('_') ? word.starts_with(each) : word == each;
    });
}

bool isDeviceMacro(std::string_view word) {
    return word.starts_with("cl_") || word.starts_with("FP_FAST_") ||
           (word.starts_with("__") && !word.starts_with("__attribute"));
}

/// Sums, counts and extremes are the same in any order, so long as nothing reads what they return.
bool commutes(std::span<const Token> tokens, std::size_t at) {
    const std::string_view name = tokens[at].text;
    const bool statement = at > 0 && includes(std::array{";", "{", "}", ")", "else"}, tokens[at - 1].text);
    return statement && !contains(name, "ch") && !contains(name, "store");
}

class Reader {
public:
    Reader(const Scenario& work, const Build& program, const Launch& launch, Traits& traits)
        : work_(work),
          program_(program),
          launch_(launch),
          traits_(traits),
          tokens_(tokensUsedBy(program.source, launch.kernel)) {}

    void read() {
        for (const Latitude& each : latitudes) find(each);
        find(atomicOrder, [&](std::size_t at) { return !commutes(tokens_, at); });
        const std::size_t before = traits_.openEnds.size();
        find(groupSize);
        traits_.knowsItsGroup =
            traits_.knowsItsGroup || traits_.openEnds.size() > before || uses("reqd_work_group_size");
        if (!launch_.local.empty() || uses("reqd_work_group_size")) traits_.openEnds.resize(before);
        traits_.loops = traits_.loops || uses("for") || uses("while");
        for (std::size_t at = 0; at < tokens_.size(); ++at) readToken(at);
        deviceMacros();
        for (const char* option : {"-cl-fast-relaxed-math", "-cl-unsafe-math-optimizations",
                                   "-cl-finite-math-only", "-cl-mad-enable"}) {
            if (contains(program_.options, option))
                add({"relaxed_math", "", Explains::Any, "lets each compiler be as imprecise as it likes.",
                     "Run it without that option."},
                    option);
        }
        for (const std::string& name : launch_.arguments) readArgument(*work_.object(name));
    }

private:
    [[nodiscard]] bool uses(std::string_view word) const {
        return std::ranges::count(tokens_, word, &Token::text) > 0;
    }

    void add(const Latitude& kind, std::string_view subject, std::optional<std::uint64_t> rawLine = {}) {
        if (std::ranges::count(traits_.openEnds, kind.id,
                               [](const OpenEnd& each) { return each.diagnosis.id; }) > 0)
            return;
        RunDiagnosis diagnosis{.id = std::string(kind.id),
                               .summary = formatText("{} {}", subject, kind.summary),
                               .fix = std::string(kind.fix)};
        if (rawLine) std::tie(diagnosis.file, diagnosis.line) = originOf(program_.source, *rawLine);
        traits_.openEnds.push_back({kind.explains, diagnosis});
    }

    void find(const Latitude& kind, const std::function<bool(std::size_t)>& counts = {}) {
        const Strings patterns = split(kind.words, " ");
        for (std::size_t at = 0; at + 1 < tokens_.size(); ++at) {
            const std::string_view word = tokens_[at].text;
            const bool isCall =
                tokens_[at + 1].text == "(" || word.starts_with("CLK_") || word.ends_with("local");
            if (isCall && matches(word, patterns) && (!counts || counts(at))) {
                add(kind, word, tokens_[at].line);
                return;
            }
        }
    }

    void useReal(Element element) {
        traits_.coarsestReal = std::min(traits_.coarsestReal.value_or(element), element);
    }

    void readToken(std::size_t at) {
        const std::string_view word = tokens_[at].text;
        const std::string_view next = at + 1 < tokens_.size() ? tokens_[at + 1].text : "";
        if (const auto type = typeNamed(word); type && isReal(type->element)) useReal(type->element);
        const auto isNumber = [](std::string_view text) {
            return !text.empty() && text[0] >= '0' && text[0] <= '9';
        };
        if ((isNumber(word) && next == ".") || word.starts_with("convert_float")) useReal(Element::Double);
        constexpr std::uint64_t smallestRisk = 1U << 15U;
        traits_.mayOverflow = traits_.mayOverflow ||
                              parseUnsigned(word.substr(0, word.find_first_of("lL"))) >= smallestRisk ||
                              word.ends_with("_MAX") || word.ends_with("_MIN") ||
                              (word == "<" && next == "<") || (word == "*" && next == "=");
        if (word != "/" && word != "%") return;
        const std::string_view divisor = next == "=" && at + 2 < tokens_.size() ? tokens_[at + 2].text : next;
        const Create* argument = work_.object(divisor);
        const bool known = (argument && argument->storage == Storage::Scalar && argument->data->at(0) != 0) ||
                           divisor == "sizeof" || (isNumber(divisor) && divisor != "0") ||
                           divisor.ends_with("_size") ||
                           (lowerCase(divisor) != divisor && upperCase(divisor) == divisor && !argument);
        if (!known)
            add({"division_by_zero", "", Explains::Integers,
                 "gives any value if it is by zero, as it may be here.",
                 "Guard the division, or give inputs without zeros."},
                "An integer division", tokens_[at].line);
    }

    /// An #if on what the device is or has makes it another kernel on each.
    void deviceMacros() {
        std::size_t number = 0;
        const Strings all = lines(program_.source);
        for (const std::string& line : all) {
            ++number;
            if (!trimmed(line).starts_with('#') || !contains(line, "if")) continue;
            const std::vector<Token> words = tokenise(line);
            const bool onlyEnables = number + 1 < all.size() && contains(all[number], "#pragma") &&
                                     contains(all[number + 1], "#e");
            if (words.size() < 3 || onlyEnables ||
                !includes(std::array{"if", "ifdef", "ifndef", "elif"}, words[1].text))
                continue;
            const auto macro = std::ranges::find_if(words, isDeviceMacro, &Token::text);
            if (macro != words.end() && !contains(program_.source, formatText("define {}", macro->text)))
                add({"device_macro", "", Explains::Any, "makes it another kernel on some devices.",
                     "Choose one branch for all devices, and run it again."},
                    formatText("The test of {}", macro->text), number);
        }
    }

    void readArgument(const Create& object) {
        if (object.storage == Storage::Sampler) {
            for (const Latitude& each : latitudes) {
                if (includes(std::array{object.filter, object.addressing},
                             replaced(each.words, "CLK_", "CL_")))
                    add(each, each.words);
            }
            return;
        }
        const Element element = object.type.element;
        if (isReal(element)) useReal(element);
        traits_.mayOverflow = traits_.mayOverflow ||
                              (isSigned(element) && !isReal(element) && object.storage != Storage::Local);
        if (object.storage != Storage::Image || uses("if")) return;
        for (std::size_t i = 0; i < std::min(object.extent.size(), launch_.global.size()); ++i) {
            if (launch_.global[i] > object.extent[i])
                add({"image_bounds", "", Explains::Any,
                     "is smaller than the launch, and only a sampler defines what lies outside an image.",
                     "Test the coordinates in the kernel, or make the launch as large as the image."},
                    object.name);
        }
    }

    const Scenario& work_;
    const Build& program_;
    const Launch& launch_;
    Traits& traits_;
    std::vector<Token> tokens_;
};

}  // namespace

Traits traitsOf(const Scenario& work) {
    Traits traits;
    const Build* program = nullptr;
    for (const Action& step : work.steps) {
        if (const auto* build = std::get_if<Build>(&step)) program = build;
        if (const auto* launch = std::get_if<Launch>(&step)) Reader(work, *program, *launch, traits).read();
    }
    if (traits.coarsestReal)
        traits.openEnds.push_back(
            {Explains::Integers,
             {.id = "real_to_integer",
              .summary = "The bytes or integers that differ come from a kernel that computes in reals, and "
                         "rounding can tip them.",
              .fix = "Write the reals to a buffer of their own type too. If those agree, it is rounding."}});
    return traits;
}

std::vector<RunDiagnosis> openEndsFor(const Traits& traits, const Scenario& work,
                                      const std::vector<Disagreement>& differences) {
    std::vector<RunDiagnosis> found;
    for (const OpenEnd& end : traits.openEnds) {
        const auto isExplained = [&](const Disagreement& each) {
            if (end.explains == Explains::Integers) return !isReal(work.object(each.argument)->type.element);
            return end.explains == Explains::Any || each.nonFinite;
        };
        if (std::ranges::any_of(differences, isExplained)) found.push_back(end.diagnosis);
    }
    return found;
}

}  // namespace clscope::analysis

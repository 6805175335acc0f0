// `clinfo --json`. It is read a key at a time, since it repeats keys, is not always valid, and may be cut.

#include "core/formats/import/draft.h"
#include "core/formats/import/json_text.h"
#include "core/formats/import/readers.h"
#include "core/formats/import/values.h"
#include "core/formats/import/words.h"
#include "core/model/json/mapping.h"

namespace clscope::importing {
namespace {

struct Member {
    std::size_t start = 0;
    std::string_view key;
    /// All that follows the colon, up to the next member.
    std::string_view rest;
};

/// The next member from `from` on that is a property, or one of the lists around them.
std::optional<Member> nextMember(std::string_view text, std::size_t from) {
    for (auto at = text.find('"', from); at != std::string_view::npos; at = text.find('"', at + 1)) {
        std::string_view rest = text.substr(at + 1);
        const std::string_view key = rest.substr(0, rest.find('"'));
        const bool structure = key == "platforms" || key == "devices" || key == "online" ||
                               key == "offline" || key == "icd_loader" || key == "_detected_version";
        if (!structure && !key.starts_with("CL_")) continue;
        rest.remove_prefix(std::min(key.size() + 1, rest.size()));
        takeAny(rest, blanks);
        if (take(rest, ":")) return Member{.start = at, .key = key, .rest = rest};
    }
    return std::nullopt;
}

/// A value as `clinfo --raw` would have printed it.
std::optional<std::string> asRawText(std::string_view value, catalog::Layout layout) {
    std::string text;
    std::string name;
    bool inRaw = false;
    const bool object = value.starts_with('{');
    const auto collect = [&](int depth, json::Input::parse_event_t event, const json::Input& part) {
        if (event == json::Input::parse_event_t::key) {
            inRaw = trimmed(part.get_ref<const std::string&>()) == "raw";
            if (depth == 1) name = part.get<std::string>();
        } else if (event == json::Input::parse_event_t::value && (inRaw || !object)) {
            if (layout == catalog::Layout::NamedVersions && part.is_number_unsigned()) {
                text += formatText("{}:{:#x} ", name, part.get<std::uint64_t>());
            } else {
                text += (part.is_string() ? part.get<std::string>() : part.dump()) + " ";
            }
        }
        return true;
    };
    if (value.size() > longestValue || json::Input::parse(value, collect, false).is_discarded())
        return std::nullopt;
    if (object && text.empty() && layout != catalog::Layout::NamedVersions) return std::nullopt;
    return std::string(trimmed(text));
}

class ClinfoJsonReader {
public:
    explicit ClinfoJsonReader(Paste& paste) : paste_(paste), joined_(paste) {}

    Reading read() && {
        const std::string_view text = joined_.text();
        auto member = nextMember(text, 0);
        if (!member) return std::nullopt;
        const auto opening = findObject(text, {"platforms"});
        const JsonExtent extent = opening ? jsonExtent(text.substr(*opening)) : JsonExtent{};
        if (const auto nesting = json::checkNesting(text.substr(opening.value_or(member->start))); !nesting)
            return failure(nesting.error());
        if (opening) joined_.markUnderstood(*opening, *opening + 1);
        if (extent.whole) joined_.markUnderstood(*opening, *opening + extent.length);
        while (member && !draft_.overflows()) {
            const std::size_t valueStart = text.size() - member->rest.size();
            const auto next = nextMember(text, valueStart);
            if (next) member->rest = member->rest.substr(0, next->start - valueStart);
            apply(*member);
            member = next;
        }
        Report& report = draft_.report;
        const bool empty = extent.whole && report.platforms.empty() && !contains(text, "\"format\"") &&
                           singleSpaced(text.substr(*opening, 64)).starts_with(R"({ "platforms" : [ ])");
        if (facts_ == 0 && !empty) return std::nullopt;
        report.complete = report.enumerated = extent.whole && lists_ == report.platforms.size();
        for (std::size_t p = 0; opening && p < report.platforms.size(); ++p)
            report.platforms[p].programIndex = p;
        return std::move(draft_).finish("clinfo --json", paste_);
    }

private:
    void apply(const Member& member) {
        joined_.markUnderstood(member.start, member.start + 1);
        if (member.key == "platforms") headSeen_ = true;
        if (member.key == "offline") offline_ = true;
        if (member.key == "online") beginDevices(member.rest);
        if (!member.key.starts_with("CL_")) return;

        const std::string_view rest =
            member.rest.substr(std::min(member.rest.find_first_not_of(' '), member.rest.size()));
        const JsonExtent extent = jsonExtent(rest);
        const std::string_view value = rest.substr(0, extent.whole ? extent.length : rest.size());
        const auto end = static_cast<std::size_t>(value.data() - joined_.text().data()) + value.size();
        joined_.markUnderstood(member.start, end);
        if (!extent.whole || !addProperty(member.key, value))
            draft_.addUnread(joined_.lineNumberAt(member.start),
                             joined_.text().substr(member.start, end - member.start));
    }

    /// Platforms and their lists of devices are parallel arrays.
    void beginDevices(std::string_view rest) {
        offline_ = false;
        if (headSeen_ && lists_ < draft_.report.platforms.size()) {
            draft_.returnToPlatform(lists_);
        } else {
            draft_.beginPlatform();
        }
        ++lists_;
        // With -l it prints "{0.0: name }", which is no JSON.
        for (auto at = rest.find('{'); at != std::string_view::npos && !draft_.overflows();
             at = rest.find('{')) {
            rest.remove_prefix(at + 1);
            if (takeAny(rest, "0123456789.").empty() || !take(rest, ":")) continue;
            const auto end = rest.find('}');
            if (end == std::string_view::npos) return;
            addProperty("CL_DEVICE_NAME", json::Input(trimmed(rest.substr(0, end))).dump());
            rest.remove_prefix(end);
        }
    }

    bool addProperty(std::string_view key, std::string_view value) {
        const catalog::Property* property = catalog::findProperty(key);
        const auto text = asRawText(value, property ? property->type.layout : catalog::Layout::Text);
        if (text && key.starts_with("CL_ICDL_")) {
            draft_.addToLoader(key, *text);
            return true;
        }
        if (offline_) return true;
        if (key == "CL_PLATFORM_NAME") draft_.beginPlatform();
        if (key == "CL_DEVICE_NAME") draft_.endDevice();
        const auto fact = property && text ? factFrom(*property, *text) : std::nullopt;
        if (!fact) return false;
        draft_.add(*fact);
        ++facts_;
        return true;
    }

    Paste& paste_;
    JoinedLines joined_;
    Draft draft_;
    std::size_t facts_ = 0;
    std::size_t lists_ = 0;
    bool headSeen_ = false;
    bool offline_ = false;
};

}  // namespace

Reading readClinfoJson(Paste& paste) {
    if (!mentions(paste, "\"CL_") && !mentions(paste, "\"platforms\"") && !mentions(paste, "\"online\""))
        return std::nullopt;
    return ClinfoJsonReader(paste).read();
}

}  // namespace clscope::importing

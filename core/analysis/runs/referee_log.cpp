#include "core/analysis/runs/referee_log.h"

#include <utility>

#include "core/base/foreign_text.h"
#include "core/scenario/headers.h"

namespace clscope::analysis {
namespace {

constexpr std::size_t mostOfAKind = 6;

/// A place in the kernel that a message names.
struct Site {
    std::optional<std::uint64_t> line;
    std::string file;
    /// In LLVM's assembly.
    std::string instruction;

    [[nodiscard]] bool reads() const {
        return contains(instruction, "= load ") || contains(instruction, "vload") ||
               contains(instruction, "read_image");
    }
    [[nodiscard]] std::string name() const {
        if (!line) return "another line";
        return formatText("line {}{}", *line, file.empty() ? "" : " of " + file);
    }
};

struct Complaint {
    std::string head;
    std::vector<Site> sites;
    /// "(3,0,0)".
    std::string workItem;
    /// The lines below the head.
    Strings body;
};

/// What lies between two marks; empty without the first.
std::string between(std::string_view text, std::string_view from, std::string_view to) {
    const auto start = text.find(from);
    if (start == std::string_view::npos) return {};
    text.remove_prefix(start + from.size());
    return std::string(text.substr(0, text.find(to)));
}

/// Each begins at the margin, and goes on in lines that are indented.
std::vector<Complaint> complaintsIn(std::string_view log) {
    std::vector<Complaint> all;
    for (const std::string& line : lines(log)) {
        const std::string words(trimmed(line));
        if (words.empty()) continue;
        if (!line.starts_with('\t') && !line.starts_with(' ')) all.push_back({.head = words});
        if (all.empty() || all.back().head == words) continue;
        Complaint& open = all.back();
        const bool placed = words.starts_with("At line ");
        if ((placed || words.starts_with("Debugging information")) && !open.body.empty()) {
            Site site{.instruction = open.body.back()};
            if (const auto number = parseUnsigned(between(words, "At line ", " ")); number > 0U)
                site.line = number;
            site.file = fileName(between(words + "\n", ") of ", ":\n"));
            if (site.file == "input.cl" || site.file == scenario::mainFileName) site.file.clear();
            open.sites.push_back(site);
        }
        if (open.workItem.empty()) open.workItem = between(words, "Global(", ")");
        open.body.push_back(words);
    }
    return all;
}

std::string spaceIn(const std::string& head) {
    for (const char* space : {"local", "private", "constant"}) {
        if (contains(head, formatText("{} memory", space))) return space;
    }
    return "global";
}

class Findings {
public:
    void read(const Complaint& complaint) {
        const std::string& head = complaint.head;
        const Site site = complaint.sites.empty() ? Site{} : complaint.sites.front();
        const std::string who =
            complaint.workItem.empty() ? "A work-item" : formatText("Work-item ({})", complaint.workItem);
        if (contains(head, "data race") && complaint.sites.size() == 2) {
            race(complaint);
        } else if (head.starts_with("Invalid read") || head.starts_with("Invalid write")) {
            badAccess(head, site, who);
        } else if (contains(head, "exceeds static array size")) {
            add(outOfBounds, site,
                formatText("{} uses the index {} in an array of {}.", who, between(head, "(", ")"),
                           between(head, "size (", ")")),
                "Keep the index within the array, or make the array as large as the work-group needs.");
        } else if (head.starts_with("Work-group divergence") ||
                   contains(head, "without waiting for events")) {
            divergence(complaint, site);
        } else if (containsIgnoringCase(head, "uninitialized")) {
            unset(head, site);
        } else if (contains(head, "FATAL ERROR") && obstacle.empty()) {
            obstacle = complaint.body.empty() ? head : shortened(complaint.body.front(), 200);
        }
    }

    std::vector<RunDiagnosis> faults;
    std::string obstacle;

private:
    void add(std::string_view id, const Site& site, std::string summary, std::string fix) {
        const auto same = [&](const RunDiagnosis& each) {
            return each.id == id && each.line == site.line && each.file == site.file;
        };
        if (std::ranges::any_of(faults, same) ||
            std::cmp_greater_equal(std::ranges::count(faults, id, &RunDiagnosis::id), mostOfAKind))
            return;
        faults.push_back({.id = std::string(id),
                          .verdict = RunVerdict::KernelFault,
                          .line = site.line,
                          .file = site.file,
                          .device = "Oclgrind",
                          .summary = std::move(summary),
                          .fix = std::move(fix)});
    }

    void race(const Complaint& complaint) {
        const auto& sites = complaint.sites;
        // The usual way to add a float atomically reads the old value plainly, and then tries to exchange it.
        const auto exchanges = [](const Site& site) { return contains(site.instruction, "cmpxchg"); };
        if (std::ranges::any_of(sites, exchanges) && std::ranges::any_of(sites, &Site::reads)) return;
        const std::string space = spaceIn(complaint.head);
        const std::string fix = space == "local"
                                    ? "Put barrier(CLK_LOCAL_MEM_FENCE) between the two, also before the "
                                      "next turn of a loop, or use atomics."
                                    : "Write to another buffer than the one that is read, or use atomics. "
                                      "barrier(CLK_GLOBAL_MEM_FENCE) orders only one work-group.";
        const auto verb = [](const Site& site) { return site.reads() ? "reads" : "writes"; };
        const std::size_t first = sites[1].reads() ? 1 : 0;
        for (const std::size_t one : {first, 1 - first}) {
            const Site& other = sites[1 - one];
            add("data_race", sites[one],
                formatText("A data race: it {} {} memory that another work-item {} in {}, in no set order.",
                           verb(sites[one]), space, verb(other),
                           other.name() == sites[one].name() ? "the same line" : other.name()),
                fix);
        }
    }

    void badAccess(const std::string& head, const Site& site, const std::string& who) {
        const char* verb = head.starts_with("Invalid read") ? "reads" : "writes";
        if (contains(head, "-only buffer")) {
            add(outOfBounds, site, formatText("{} {} memory that was not made for that.", who, verb),
                "Give it the access that the kernel needs.");
        } else {
            add(outOfBounds, site, formatText("{} {} outside its {} memory.", who, verb, spaceIn(head)),
                "Check the index against the size, also in the first and the last work-item.");
        }
    }

    void divergence(const Complaint& complaint, const Site& site) {
        const auto only = std::ranges::find_if(
            complaint.body, [](const std::string& line) { return line.starts_with("Only "); });
        const char* call = contains(complaint.head, "(barrier)") ? "barrier" : "asynchronous copy";
        const std::string fix =
            "Every work-item of a group must reach it, and as often. Move it out of the condition, and do "
            "not return before it.";
        if (only != complaint.body.end()) {
            add(barrierDivergence, site,
                formatText("Only {} of the group's {} work-items reach this {}.",
                           between(*only, "Only ", " "), between(*only, "out of ", " "), call),
                fix);
            return;
        }
        for (const Site& each : complaint.sites.empty() ? std::vector{site} : complaint.sites)
            add(barrierDivergence, each,
                formatText("The work-items of a group do not all reach the same {}.", call), fix);
    }

    void unset(const std::string& head, const Site& site) {
        std::string use = "is stored";
        if (head.starts_with("Controlflow")) use = "decides a branch";
        if (head.starts_with("Uninitialized address") || contains(head, "index value"))
            use = "is used as an index";
        add(uninitializedRead, site, formatText("A value that comes from unset memory {} here.", use),
            "Local and private memory start undefined. Set every element and variable before it is read.");
    }
};

}  // namespace

RefereeLog readRefereeLog(std::string_view log) {
    Findings findings;
    for (const Complaint& each : complaintsIn(log)) findings.read(each);
    std::vector<RunDiagnosis>& faults = findings.faults;
    // A value that is read too early, or from outside, is unset as well, so those come last.
    const auto isUnset = [](const RunDiagnosis& each) { return each.id == uninitializedRead; };
    std::ranges::stable_partition(faults, std::not_fn(isUnset));
    std::ranges::stable_partition(faults,
                                  [](const RunDiagnosis& each) { return each.id == barrierDivergence; });
    return {.faults = faults, .obstacle = findings.obstacle};
}

}  // namespace clscope::analysis

#include "core/catalog/tasks.h"

#include <array>

#include "core/model/answers.h"

namespace clscope::catalog {
namespace {

std::string_view groupOf(std::string_view id) {
    return id.substr(0, id.find('.'));
}

template <class Info>
Info infoOf(std::span<const Info> table, std::string_view id) {
    const auto found = std::ranges::find(table, id, &Info::id);
    return found == table.end() ? Info{.id = id, .label = id} : *found;
}

}  // namespace

CheckInfo checkInfo(std::string_view id) {
    return infoOf(checks(), id);
}

std::string taskGroupLabel(std::string_view id) {
    static const Dictionary<std::string> labels{
        {"kernel", "Kernels"},        {"workgroup", "Work-groups"}, {"image", "Images"},
        {"fp64", "Double precision"}, {"fp32", "Single precision"}, {"fp16", "Half precision"},
        {"subgroups", "Sub-groups"},  {"timer", "Timers"},          {"language", "Languages"},
        {"compute", "Arithmetic"},    {"matrix", "Matrix units"},   {"transfer", "Transfers"},
        {"launch", "Launches"}};
    const auto found = labels.find(groupOf(id));
    return found == labels.end() ? capitalised(std::string(groupOf(id))) : found->second;
}

TaskIds allTasks() {
    TaskIds ids;
    for (const CheckInfo& check : checks()) ids.checks.emplace_back(check.id);
    for (const BenchmarkInfo& benchmark : benchmarks()) ids.benchmarks.emplace_back(benchmark.id);
    return ids;
}

Result<TaskIds> chooseTasks(const TaskIds& among, std::string_view list) {
    const Strings wanted = split(lowerCase(list), ",");
    Strings known = among.checks;
    appendAll(known, among.benchmarks);
    Strings groups;
    for (const std::string& id : known) appendOnce(groups, std::string(groupOf(id)));
    if (wanted.empty())
        return failure("--only needs an id or a group. The groups are " + join(groups, ", ") + ".");
    for (const std::string& name : wanted) {
        if (includes(known, name) || includes(groups, name)) continue;
        std::erase_if(known, [&](const std::string& id) { return groupOf(id) != groupOf(name); });
        return failure(formatText("\"{}\" is not something that this command runs. Try one of: {}.", name,
                                  join(known.empty() ? groups : known, ", ")));
    }
    TaskIds chosen = among;
    for (Strings* ids : {&chosen.checks, &chosen.benchmarks}) {
        std::erase_if(*ids, [&](const std::string& id) {
            return !includes(wanted, id) && !includes(wanted, groupOf(id));
        });
    }
    return chosen;
}

}  // namespace clscope::catalog

#include "core/analysis/findings/windows_advice.h"

#include "core/base/foreign_text.h"
#include "core/catalog/windows_registry.h"

namespace clscope::analysis::windows {
namespace {

namespace registry = catalog::registry;

/// Whether both shells pass it on unchanged between double quotes. PowerShell takes curly ones for those too.
/// "~" is what an export puts for the home folder, and neither shell expands it here.
bool survivesQuoting(std::string_view word) {
    return !word.empty() && word.find_first_of("\"%!$`\t") == std::string_view::npos &&
           !word.starts_with('~') && !word.ends_with('\\') && printableLine(word) == word &&
           !contains(word, "“") && !contains(word, "”") && !contains(word, "„");
}

}  // namespace

std::string switchCommand(std::string_view key, const std::string& library, bool on) {
    if (!survivesQuoting(library)) return {};
    return formatText(R"(reg add {} /v "{}" /t REG_DWORD /d {} /f)", key, library, on ? 0 : 1);
}

std::string setCommand(const Dictionary<std::string>& variables) {
    Strings commands;
    for (const auto& [name, value] : variables) {
        if (!survivesQuoting(name) || !survivesQuoting(value)) return {};
        commands.push_back(formatText(R"(setx "{}" "{}")", name, value));
    }
    return join(commands, "\n");
}

Remedy revealRemedy(const Driver& driver) {
    const std::string turnOn = switchCommand(registry::vendorsKey, driver.library, true);
    if (driver.detail.starts_with(registry::awaitsRestart)) return {.fix = "Restart Windows."};
    if (driver.detail.starts_with(registry::stopsEarly))
        return {.fix = "In the Registry Editor, delete that longer value, or make it a DWORD."};
    if (driver.circumstance == Circumstance::TurnedOff)
        return {"Nothing, if it was turned off on purpose. Otherwise set its data to 0.", turnOn};
    if (driver.registeredBy == registry::vendorsKey) return {"Make the value a DWORD of 0.", turnOn};
    if (driver.registeredBy == "OCL_ICD_FILENAMES") return {"Register it under the Vendors key.", turnOn};
    return {
        "Reinstall the driver from its maker. Or register it under the Vendors key, which must be done "
        "again after each update.",
        turnOn};
}

std::string howToTurnOff(const Driver& driver) {
    if (driver.registeredBy == registry::mappingLayers)
        return "by uninstalling Microsoft's OpenCL compatibility pack under Settings, Apps";
    if (driver.registeredBy.ends_with(registry::adapterValue))
        return formatText("by renaming the value {} in the Registry Editor", driver.registeredBy);
    return {};
}

std::string dependencyFix(const Strings& missing) {
    const bool runtime = std::ranges::any_of(missing, [](const std::string& name) {
        return containsIgnoringCase(name, "vcruntime") || containsIgnoringCase(name, "msvcp") ||
               containsIgnoringCase(name, "msvcr");
    });
    return runtime ? "Install Microsoft's Visual C++ Redistributable for x64. Otherwise reinstall the driver."
                   : "Reinstall the driver, which should bring what it needs.";
}

}  // namespace clscope::analysis::windows

#include "core/formats/json/first_release.h"

namespace clscope::json {
namespace {

std::string_view textBetween(std::string_view text, std::string_view from, std::string_view to) {
    const auto start = text.find(from);
    if (start == std::string_view::npos) return {};
    text.remove_prefix(start + from.size());
    return text.substr(0, text.find(to));
}

/// "clFinish failed with CL_OUT_OF_RESOURCES (-5)", "the driver answered CL_INVALID_VALUE (-30)".
std::optional<Cause> refusalIn(std::string_view text) {
    const bool ofQuery = text.starts_with("the driver answered ");
    if (!ofQuery && !(text.starts_with("cl") && contains(text, " failed with "))) return std::nullopt;
    const std::string call(ofQuery ? "" : text.substr(0, text.find(' ')));
    return Cause{
        .kind = call == "clBuildProgram" ? Mishap::NotBuilt : Mishap::Refused,
        .call = call,
        .code = -static_cast<std::int64_t>(parseUnsigned(textBetween(text, "(-", ")")).value_or(0) % 100'000),
        .memoryToSpare = contains(text, ", twice, with ")};
}

std::optional<Cause> deathIn(std::string_view text) {
    if (const auto signal = textBetween(text, "crashed (", ")"); !signal.empty())
        return Cause{.kind = Mishap::Signalled, .signal = std::string(signal)};
    if (const auto status = parseUnsigned(textBetween(text, "(exit status ", ")")))
        return Cause{.kind = Mishap::Exited, .code = static_cast<std::int64_t>(*status)};
    const auto seconds = parseUnsigned(textBetween(text, "hung for ", " s"));
    return seconds ? std::optional(Cause{.kind = Mishap::Hung, .seconds = static_cast<double>(*seconds)})
                   : std::nullopt;
}

void recover(Answers& answers) {
    for (const auto& [name, complaint] : answers.unanswered) {
        if (const auto cause = refusalIn(complaint)) answers.causes.emplace(name, *cause);
        if (complaint.starts_with("clBuildProgram "))
            answers.causes.emplace(name,
                                   Cause{.kind = Mishap::NotBuilt, .call = "clBuildProgram", .code = -11});
    }
}

void recover(CheckResult& check) {
    if (check.cause || check.failures.empty()) return;
    for (Failure& failure : check.failures) {
        const auto cause =
            failure.what.starts_with("the driver ") ? deathIn(failure.what) : refusalIn(failure.what);
        failure.cause = cause.value_or(failure.cause);
    }
    check.cause = (check.verdict == Verdict::Broken ? check.failures.front() : check.failures.back()).cause;
    for (CheckCase& part : check.cases) {
        if (part.detail.starts_with("wrong ")) part.brief = textBetween(part.detail, "wrong ", ":");
    }
}

void recover(Driver& driver) {
    for (Incident& incident : driver.incidents) {
        if (!incident.cause.isDeath()) incident.cause = deathIn(incident.how).value_or(incident.cause);
    }
    if (driver.circumstance) return;
    if (driver.detail.starts_with("it takes any data but 0 to mean off"))
        driver.circumstance = Circumstance::TurnedOff;
    if (driver.detail == "cannot be read by this user") driver.circumstance = Circumstance::Unreadable;
    if (driver.problem == DriverProblem::WrongArchitecture && contains(driver.detail, "32-bit"))
        driver.circumstance = Circumstance::For32Bits;
}

}  // namespace

void recoverCauses(Report& report) {
    for (Driver& driver : report.drivers) recover(driver);
    for (Platform& platform : report.platforms) recover(platform);
    for (Device& device : report.devices) {
        recover(device);
        for (CheckResult& check : device.checks) recover(check);
    }
}

}  // namespace clscope::json

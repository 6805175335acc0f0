#include <array>

#include "core/device/checks/checks.h"
#include "core/os/parent_link.h"
#include "resources/embedded.h"

namespace clscope::checks {

void kernelPrintf(Probe& probe) {
    struct Conversion {
        std::string_view name;
        std::string_view statement;
        std::string_view printed;
    };
    constexpr auto conversions = std::to_array<Conversion>({
        {"int", R"c(printf("[%d]\n", -(int)n))c", "[-42]"},
        {"float", R"c(printf("[%.2f]\n", n * 0.125f))c", "[5.25]"},
        {"string", R"c(printf("[%s]\n", "text"))c", "[text]"},
        {"long", R"c(printf("[%ld]\n", (long)n << 32))c", "[180388626432]"},
        {"vector", R"c(printf("[%v4hld]\n", (int4)(1, 2, 3, (int)n)))c", "[1,2,3,42]"},
    });

    probe.claim(claims::language(probe.device(), {1, 2}), "printf is part of OpenCL C 1.2");
    for (const auto& [name, statement, printed] : conversions) {
        if (name == "long" && claims::int64(probe.device()) != true) continue;
        Experiment experiment =
            singleLaunch(formatText("#define STATEMENT {}\n{}", statement, kernels::print), "print",
                         {scalar("n", 42)}, {1});
        experiment.printed = printed;
        const Outcome outcome = probe.attempt(experiment, std::string(name));
        if (name == "int" && !os::capturesAllOutput() && outcome.kind == Outcome::Kind::Wrong &&
            !outcome.mismatches.empty() && outcome.mismatches.front().actual.empty()) {
            probe.decide(
                Verdict::Skipped,
                "The kernel ran, but no text arrived. On this system a driver can print in ways that "
                "cannot be captured.");
            return;
        }
        if (!outcome) probe.fail(experiment, outcome, std::string(name));
        probe.addCase(std::string(name), outcome, std::string(printed));
        // After a failed call the queue may be dead, and the next conversion would get the blame.
        if (!outcome && (outcome.kind != Outcome::Kind::Wrong || name == "int")) break;
    }
    probe.succeed("Each conversion prints the right text.");
}

}  // namespace clscope::checks

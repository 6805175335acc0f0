#pragma once

#include <deque>

#include "core/analysis/programs/process.h"

namespace clscope::programs {

/// All that is known once the program has ended and its record has been read.
struct Evidence {
    const Account& account;
    const std::deque<Process>& processes;
    /// With its ending and its times filled in.
    const Trace& trace;
    /// The machine, as exploring found it.
    const Report& machine;
    /// The process that was started, and those with a record that still run.
    Word firstProcess = 0;
    std::vector<Word> running;
    /// Why some of the calls are not in the record. Empty if all are.
    std::string recordTrouble;
};

/// The errors first.
std::vector<Finding> judge(const Evidence& evidence);

// Its parts.

/// Crashes and hangs, with what is wrong with the calls that were in flight.
std::vector<Finding> judgeEnding(const Evidence& evidence);
std::vector<Finding> judgeSpeed(const Evidence& evidence);

/// The command that traces it again, and captures this launch.
std::string captureCommand(const ProgramCommand& command, const std::string& kernel, std::uint64_t launch);

}  // namespace clscope::programs

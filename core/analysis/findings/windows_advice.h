#pragma once

#include "core/analysis/findings/advice.h"

// The Windows half of advice.h. Each command means the same to cmd and to PowerShell, and is left out
// where a name holds a character that either would act on.

namespace clscope::analysis::windows {

/// Turns a library on or off under a Vendors key.
std::string switchCommand(std::string_view key, const std::string& library, bool on);
std::string setCommand(const Dictionary<std::string>& variables);

/// For a driver that is unregistered, or that the loader passes over.
Remedy revealRemedy(const Driver& driver);
/// How to turn off a driver for which there is no command. It follows "turn it off", and may be empty.
std::string howToTurnOff(const Driver& driver);
std::string dependencyFix(const Strings& missing);

}  // namespace clscope::analysis::windows

#pragma once

// Words that one part writes into a report and another looks for there. Saved reports hold them, so a
// change here needs a migration.

namespace clscope::phrases {

/// How the reason for an unanswered property begins when the driver gave an error code.
inline constexpr const char* driverAnswered = "the driver answered ";
/// How the detail of an image format's case begins, before the channels and a colon.
inline constexpr const char* wrongChannels = "wrong ";

}  // namespace clscope::phrases

#pragma once

// Words that one part writes into a report and another looks for there. Saved reports hold them, so a
// change here needs a migration.

namespace clscope::phrases {

/// How the reason for an unanswered property begins when the driver gave an error code.
inline constexpr const char* driverAnswered = "the driver answered ";
/// How the detail of an image format's case begins, before the channels and a colon.
inline constexpr const char* wrongChannels = "wrong ";

// A benchmark's notes.
inline constexpr const char* hostTimer =
    "The event timer disagrees with the host's clock, so the host's is used.";
inline constexpr const char* noisy =
    "Noisy: the samples differ by over 5 %. Something else may be using the device.";
inline constexpr const char* throttled =
    "It slowed down while it ran, as a device does when heat or power throttles it.";
inline constexpr const char* longLaunch = "Even the smallest launch takes over 100 ms on this device.";
inline constexpr const char* unclaimedHalf =
    "The device does not claim cl_khr_fp16, yet half arithmetic builds and gives right results.";

}  // namespace clscope::phrases

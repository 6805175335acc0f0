#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace clscope::os {

/// A worker's line to its supervisor. Making it moves standard input and output to private
/// descriptors and points standard output at standard error, where drivers may print what they like.
class ParentLink {
public:
    ParentLink();

    /// The request. From then on the process, and all it started, ends when the parent does.
    [[nodiscard]] std::string receiveLine() const;
    void sendLine(std::string_view line) const;

private:
    int input_;
    int output_;
};

/// What this process prints on standard output while `work` runs.
std::string captureStandardOutput(const std::function<void()>& work);
/// On Windows a driver may keep what it prints in a C runtime of its own, which nothing else can flush.
bool capturesAllOutput();

}  // namespace clscope::os

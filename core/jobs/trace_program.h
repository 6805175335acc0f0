#pragma once

#include "core/jobs/job.h"
#include "core/model/json/report_fields.h"
#include "core/os/guest.h"

namespace clscope::jobs {

struct Traced {
    /// It has no trace until the program has ended.
    Report report;
    /// The end of what the program printed, where that was collected.
    std::string output;
    /// The scenario file, or else why the launch that was asked for is in none.
    std::string capture;
    std::string captureError;
};

void fields(auto& map, Traced& traced) {
    map.keep("report", traced.report);
    map("output", traced.output, TextKind::Code);
    map("capture", traced.capture);
    map("capture_error", traced.captureError);
}

/// Runs a program, and explains its OpenCL calls. A cancel ends the program, and not the job.
struct TraceProgram {
    static constexpr std::string_view name = "trace";
    static constexpr const char* valueKey = "traced";
    using Value = Traced;

    ProgramCommand command;
    /// After this many seconds the program is ended.
    std::optional<double> deadline;
    std::uint64_t mostSpans = mostSpansInReport;
    /// The kernel to capture, which of its launches, and the folder for the scenario.
    std::string kernel;
    std::uint64_t launch = 1;
    std::string captureFolder;
    /// Another machine always collects.
    os::Streams streams = os::Streams::Collected;

    [[nodiscard]] Result<Traced> run(const Context<Traced>& context) const;
    [[nodiscard]] static bool fits(const Traced& value);
};

void fields(auto& map, TraceProgram& job) {
    map.need("command", job.command);
    map("deadline", job.deadline);
    map.keep("most_spans", job.mostSpans);
    map("kernel", job.kernel);
    map.keep("launch", job.launch);
    map("capture_folder", job.captureFolder);
}

}  // namespace clscope::jobs

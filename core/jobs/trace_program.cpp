#include "core/jobs/trace_program.h"

#include <future>

#include "core/analysis/programs/judgement.h"
#include "core/analysis/runs/declarations.h"
#include "core/catalog/claims.h"
#include "core/files/inputs.h"
#include "core/files/runs.h"
#include "core/formats/json/report_json.h"
#include "core/host/tracer/tracer.h"
#include "core/jobs/explore.h"
#include "core/jobs/lab/rig.h"
#include "core/os/blobs.h"
#include "core/os/files.h"
#include "core/scenario/c_text.h"

namespace clscope::jobs {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t mostOutput = 64 * kibi;

class Tracing {
public:
    Tracing(const TraceProgram& job, const Context<Traced>& context) : job_(job), context_(context) {
        for (const auto& [name, value] : job.command.variables) settings_.environment[name] = value;
        settings_.cancel = &stopExploring_;
        account_.time.mostSpans = std::max<std::size_t>(job.mostSpans, 1);
    }

    Result<Traced> run() {
        if (scratch_.path().empty())
            return failure(
                "The program was not started, since no folder can be made for its record. Check TMPDIR.");
        // Beside the program, whose start leaves a core free.
        auto explored = std::async(std::launch::async, [this] {
            tracer::giveWay();
            return explore({.together = false});
        });
        const auto ending = watch();
        // After a stop, a driver that hangs must not hold up the answer.
        while (ending && explored.wait_for(2s) == std::future_status::timeout && !ending->stopped &&
               !context_.settings.cancelled()) {
        }
        stopExploring_ = true;
        if (!ending) return failure(ending.error());
        value_.report = explored.get();
        // What is wrong with the installation matters to a program that got no device.
        settings_.cancel = context_.settings.cancel;
        if (!ending->stopped && (!account_.mistakes.madeContext() || value_.report.devices.empty()))
            value_.report = explore({});
        settings_.cancel = nullptr;
        conclude(*ending);
        if (!job_.kernel.empty()) {
            const auto saved = saveCapture();
            (saved ? value_.capture : value_.captureError) =
                saved ? *saved
                      : formatText("Launch {} of {} was not captured: {}.", job_.launch, job_.kernel,
                                   saved.error());
        }
        return value_;
    }

private:
    [[nodiscard]] Report explore(const Explore& job) const {
        return job.run({settings_, {}, [](const Progress& /*step*/) {}, [](const Report& /*soFar*/) {}})
            .value_or(Report{.created = os::timestamp(), .host = os::describeHost()});
    }

    Result<tracer::Ending> watch() {
        account_.time.origin = static_cast<record::Word>(
            std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count());
        return tracer::run({.command = job_.command,
                            .environment = settings_.environment,
                            .streams = job_.streams,
                            .kernel = job_.kernel,
                            .launch = job_.launch,
                            .folder = os::realPath(scratch_.path()),
                            .mustStop =
                                [this](double seconds) {
                                    tell(seconds);
                                    return context_.settings.cancelled() ||
                                           seconds >= job_.deadline.value_or(seconds + 1);
                                },
                            .onRecord =
                                [this](std::size_t process, std::string_view file) {
                                    while (processes_.size() <= process) processes_.emplace_back(account_);
                                    processes_[process].read(file);
                                },
                            .onOutput =
                                [this](std::string_view text) {
                                    value_.output += text;
                                    value_.output.erase(
                                        0, value_.output.size() - std::min(value_.output.size(), mostOutput));
                                }});
    }

    /// A line of progress would mingle with the output of a program that has the terminal.
    void tell(double seconds) {
        if (job_.streams != os::Streams::Collected || seconds < nextNews_) return;
        nextNews_ = seconds + 0.25;
        context_.step({.activity = formatText("{} has run for {:.0f} s", fileName(job_.command.words.front()),
                                              seconds)});
        context_.soFar(value_);
    }

    void conclude(const tracer::Ending& ending) {
        Trace trace{.command = job_.command,
                    .exitStatus = ending.status.code,
                    .signal = ending.status.signal,
                    .stopped = ending.stopped,
                    .seconds = ending.seconds,
                    .calls = account_.calls,
                    .processes = processes_.size()};
        programs::Evidence evidence{.account = account_,
                                    .processes = processes_,
                                    .trace = trace,
                                    .machine = value_.report,
                                    .firstProcess = ending.process,
                                    .recordTrouble = ending.trouble};
        const record::Word end = account_.time.origin + static_cast<record::Word>(ending.seconds * 1e9);
        for (programs::Process& each : processes_) {
            const bool whole = ending.trouble.empty() && !each.damaged();
            each.finish(whole && each.id() == ending.process ? std::optional(end) : std::nullopt);
            if (each.damaged() && evidence.recordTrouble.empty())
                evidence.recordTrouble = "its record is damaged";
            if (!each.exited() && !ending.stopped && tracer::isRunning(each.id()))
                evidence.running.push_back(each.id());
        }
        account_.time.fill(trace);
        value_.report.findings = programs::judge(evidence);
        value_.report.trace = std::move(trace);
        value_.report.complete = true;
    }

    /// The device that the program used is asked first, since the source is known to build there.
    std::vector<Parameter> parametersOf(const programs::CapturedLaunch& launch) const {
        for (const analysis::DeclaredKernel& each : analysis::declaredKernels(launch.source)) {
            if (each.signature.kernel == launch.kernel && each.certain) return each.signature.parameters;
        }
        const Report& machine = value_.report;
        for (const bool used : {true, false}) {
            for (std::size_t device = 0; device < machine.devices.size(); ++device) {
                if ((claims::name(machine.devices[device]) == launch.device) != used) continue;
                const auto read = lab::askSignature(settings_, supervisor::targetOf(machine, device),
                                                    launch.source, launch.kernel);
                if (read && read->signature) return read->signature->parameters;
            }
        }
        return {};
    }

    [[nodiscard]] std::string whyNotLaunched() const {
        Strings names;
        for (const TracedKernel& each : value_.report.trace->kernels) {
            if (each.name == job_.kernel)
                return formatText("no process launched it that often. It was launched {} in all",
                                  counted(each.launches, "time"));
            names.push_back(each.name);
        }
        return "no such kernel was launched" +
               (names.empty() ? "" : ". Those that were are " + listed(names, 40));
    }

    /// Returns its path. The error is a clause.
    Result<std::string> saveCapture() {
        const auto clause = [](const std::string& sentence) {
            return sentence.substr(0, sentence.find_last_not_of('.') + 1);
        };
        if (!account_.captured) return failure(whyNotLaunched());
        programs::CapturedLaunch& launch = *account_.captured;
        if (!launch.obstacle.empty()) return failure(launch.obstacle);
        const auto source =
            files::selfContained(launch.folder + "/" + launch.kernel, launch.source, launch.folder);
        if (!source) return failure(clause(source.error()));
        launch.source = *source;
        // An earlier capture may have been edited, so none is replaced.
        const std::string stem =
            formatText("{}/{}-{}", job_.captureFolder, scenario::cIdentifier(launch.kernel), job_.launch);
        std::string path = stem + ".toml";
        for (int copy = 2; os::exists(path); ++copy) path = formatText("{}-{}.toml", stem, copy);
        return supervisor::orFailure([&] { return parametersOf(launch); })
            .and_then([&](const std::vector<Parameter>& parameters) {
                return programs::scenarioOf(launch, parameters, [&](record::Word handle) {
                    return os::openBlob(formatText("{}/{}{}", scratch_.path(), record::memoryFile, handle));
                });
            })
            .and_then([&](const scenario::Scenario& work) {
                return os::makeFolders(job_.captureFolder).and_then([&] {
                    return files::saveScenario(work, path);
                });
            })
            .map([&] { return path; })
            .map_error(clause);
    }

    const TraceProgram& job_;
    const Context<Traced>& context_;
    supervisor::Settings settings_ = context_.settings;
    std::atomic<bool> stopExploring_ = false;
    os::ScratchFolder scratch_{os::temporaryFolder()};
    programs::Account account_;
    std::deque<programs::Process> processes_;
    Traced value_;
    double nextNews_ = 0;
};

}  // namespace

Result<Traced> TraceProgram::run(const Context<Traced>& context) const {
    if (command.words.empty() || command.words.front().empty())
        return failure("There is no program to trace.");
    if (!kernel.empty() && !os::canCreateIn(captureFolder))
        return failure(
            formatText("Cannot write {}: it is not a folder that can be made or written.", captureFolder));
    return Tracing(*this, context).run();
}

bool TraceProgram::fits(const Traced& value) {
    return json::readReport(json::writeReport(value.report, false)).has_value();
}

}  // namespace clscope::jobs

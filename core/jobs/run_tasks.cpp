#include "core/jobs/run_tasks.h"

#include "core/analysis/devices/naming.h"
#include "core/analysis/findings/findings.h"
#include "core/analysis/findings/interpret.h"
#include "core/catalog/claims.h"
#include "core/catalog/tasks.h"
#include "core/host/supervisor/worker_run.h"
#include "core/jobs/trials.h"

namespace clscope::jobs {
namespace {

using namespace supervisor;

/// After this many hangs, a driver is given no more work, so that a run's time stays bounded.
constexpr std::size_t mostTaskHangs = 2;

/// What a check had said of itself when its worker died, completed with how it died.
CheckResult afterDeath(CheckResult result, const Incident& death) {
    const std::string what = describe(death);
    result.driverOutput = death.output;
    if (result.verdict != Verdict::Crashed || result.failures.empty()) {
        const std::string lead =
            result.verdict == Verdict::Skipped ? "" : "Trying more than the device promises, ";
        result.detail = trimmed(result.detail + " " + capitalised(lead + what) + ".");
        return result;
    }
    Failure& failure = result.failures.back();
    failure.what = what;
    if (death.ending == Ending::TimedOut) result.verdict = Verdict::TimedOut;
    result.detail = (failure.name.empty() ? capitalised(what) : failure.name + ": " + what) + ".";
    if (!failure.name.empty())
        result.cases.push_back({.name = failure.name, .verdict = result.verdict, .detail = what});
    return result;
}

/// Replaces the result with the same id, keeping the catalogue's order.
template <class Item>
void store(std::vector<Item>& items, Item item, const Strings& order) {
    std::erase_if(items, [&](const Item& each) { return each.id == item.id; });
    items.push_back(std::move(item));
    std::ranges::stable_sort(
        items, {}, [&](const Item& each) { return std::ranges::find(order, each.id) - order.begin(); });
}

class TaskRun {
public:
    TaskRun(const Context<Report>& context, const Tasks& tasks)
        : context_(context),
          report_(context.machine),
          tasks_(tasks),
          total_(tasks.devices.size() * (tasks.checks.size() + tasks.benchmarks.size())) {}

    Report run() {
        report_.complete = false;
        report_.created = os::timestamp();
        for (const std::size_t device : tasks_.devices) {
            std::erase_if(report_.devices.at(device).checks,
                          [&](const auto& each) { return includes(tasks_.checks, each.id); });
            std::erase_if(report_.devices[device].benchmarks,
                          [&](const auto& each) { return includes(tasks_.benchmarks, each.id); });
        }
        judge();
        for (const std::size_t device : tasks_.devices) {
            runChecks(device);
            judge();
        }
        if (report_.installation && includes(tasks_.checks, catalog::basicCheck) &&
            !report_.trial(TrialKind::TogetherRun)) {
            publish("Running a kernel with all drivers loaded");
            appendAll(report_.trials, findRunClashes(settings_, report_));
        }
        for (const std::size_t device : tasks_.devices) runBenchmarks(device);
        report_.complete = !settings_.cancelled();
        report_.findings = analysis::findings(report_);
        return std::move(report_);
    }

private:
    /// Findings are made once a device's checks are in, and not at every step.
    void judge() {
        report_.findings = analysis::findings(report_);
        context_.soFar(report_);
    }

    void publish(const std::string& activity) {
        context_.soFar(report_);
        context_.step({.activity = activity, .done = done_, .total = total_});
    }

    void announce(std::string_view verb, std::size_t device, std::string_view label) {
        publish(formatText("{} {}: {}", verb, labels_.at(device), label));
    }

    std::size_t& hangsOf(std::size_t device) {
        return hangs_[report_.platformOf(report_.devices[device]).driver];
    }

    /// Why the device gets no more work; empty while it does.
    std::string whyStopped(std::size_t device, bool afterWrongResults) {
        if (hangsOf(device) >= mostTaskHangs) return "Not run: the driver has hung twice.";
        const CheckResult* basic = report_.devices[device].check(catalog::basicCheck);
        if (!basic || !isFault(basic->verdict) || (basic->verdict == Verdict::Broken && !afterWrongResults))
            return {};
        if (basic->repeats && basic->repeats->failures == 1) return {};
        return "Not run: the device cannot run a simple kernel.";
    }

    /// One worker, which takes `ids` from the front. It always yields a result for the first, unless
    /// cancelled.
    void checkInWorker(std::size_t device, const Strings& ids, const std::string& options,
                       const std::function<void(CheckResult)>& onResult) {
        const Target target = targetOf(report_, device);
        std::size_t next = 0;
        CheckResult underway{.id = ids.front()};
        const auto death =
            runWorker(settings_, RunChecks{.target = target, .ids = ids, .extraOptions = options},
                      changesFor(target), [&](const Event& event) {
                          if (next == ids.size()) return;
                          if (const auto* update = std::get_if<CheckUnderway>(&event);
                              update && update->result.id == ids[next])
                              underway = update->result;
                          if (const auto* result = std::get_if<CheckResult>(&event);
                              result && result->id == ids[next]) {
                              underway = {.id = ++next < ids.size() ? ids[next] : ""};
                              onResult(*result);
                          }
                      });
        if (settings_.cancelled() || next == ids.size() || (!death && next > 0)) return;
        if (death && death->ending == Ending::TimedOut && underway.verdict != Verdict::Unsupported)
            ++hangsOf(device);
        onResult(death ? afterDeath(underway, *death)
                       : CheckResult{.id = ids[next], .detail = "The worker gave no result."});
    }

    /// Runs a failed check twice more, the second time without the optimiser. A hang is not waited for again.
    void repeat(std::size_t device, const std::string& id) {
        const CheckResult* first = report_.devices[device].check(id);
        if (!first || (first->verdict != Verdict::Broken && first->verdict != Verdict::Crashed)) return;
        CheckResult result = *first;
        announce("Repeating on", device, catalog::checkInfo(id).label);
        Repeats repeats{.runs = 1, .failures = 1};
        for (const std::string options : {"", "-cl-opt-disable"}) {
            checkInWorker(device, {id}, options, [&](const CheckResult& again) {
                ++repeats.runs;
                repeats.failures += isFault(again.verdict) ? 1 : 0;
                repeats.failsUnoptimised = !options.empty() && isFault(again.verdict);
            });
        }
        if (settings_.cancelled()) return;
        result.repeats = repeats;
        store(report_.devices[device].checks, result, order_.checks);
    }

    void runChecks(std::size_t device) {
        Strings pending = tasks_.checks;
        const auto record = [&](CheckResult result) {
            std::erase(pending, result.id);
            store(report_.devices[device].checks, std::move(result), order_.checks);
            ++done_;
            if (!pending.empty()) announce("Checking", device, catalog::checkInfo(pending.front()).label);
        };
        while (!pending.empty() && !settings_.cancelled()) {
            if (const std::string why = whyStopped(device, true); !why.empty()) {
                record({.id = pending.front(), .detail = why});
                continue;
            }
            announce("Checking", device, catalog::checkInfo(pending.front()).label);
            const Strings given = pending;
            checkInWorker(device, given, "", record);
            for (const std::string& id : given) repeat(device, id);
        }
    }

    void runBenchmarks(std::size_t device) {
        Strings pending = tasks_.benchmarks;
        const auto record = [&](BenchmarkResult result) {
            const catalog::BenchmarkInfo info = catalog::benchmarkInfo(pending.front());
            result.id = info.id;
            result.unit = info.unit;
            result.method = info.method;
            analysis::interpret(report_, report_.devices[device], result);
            store(report_.devices[device].benchmarks, std::move(result), order_.benchmarks);
            pending.erase(pending.begin());
            ++done_;
            if (!pending.empty())
                announce("Measuring", device, catalog::benchmarkInfo(pending.front()).label);
        };
        const Target target = targetOf(report_, device);
        while (!pending.empty() && !settings_.cancelled()) {
            if (const std::string why = whyStopped(device, false); !why.empty()) {
                record({.detail = why});
                continue;
            }
            announce("Measuring", device, catalog::benchmarkInfo(pending.front()).label);
            const std::size_t before = pending.size();
            const auto death = runWorker(settings_, RunBenchmarks{.target = target, .ids = pending},
                                         changesFor(target), [&](const Event& event) {
                                             const auto* result = std::get_if<BenchmarkResult>(&event);
                                             if (result && !pending.empty() && result->id == pending.front())
                                                 record(*result);
                                         });
            if (settings_.cancelled() || pending.empty() || (!death && pending.size() < before)) continue;
            record(death ? benchmarkDeath(device, pending.front(), *death)
                         : BenchmarkResult{.detail = "The worker gave no result."});
        }
    }

    BenchmarkResult benchmarkDeath(std::size_t device, std::string_view id, const Incident& death) {
        const bool hung = death.ending == Ending::TimedOut;
        hangsOf(device) += hung ? 1 : 0;
        // Half arithmetic and inline PTX are tried without being claimed.
        const Device& subject = report_.devices[device];
        const bool unclaimed =
            (id == "compute.fp16" && claims::fp16(subject) != true) || id.starts_with("matrix.") ||
            (id == "compute.int8_dot" && !claims::extension(subject, "cl_khr_integer_dot_product"));
        if (unclaimed)
            return {.state = BenchmarkState::Unsupported,
                    .detail = formatText("Not claimed. When it was tried, {}.", describe(death))};
        return {.state = hung ? BenchmarkState::TimedOut : BenchmarkState::Crashed,
                .detail = capitalised(describe(death)) + "."};
    }

    const Context<Report>& context_;
    const Settings& settings_ = context_.settings;
    Report report_;
    const Tasks& tasks_;
    Strings labels_ = analysis::deviceLabels(report_);
    catalog::TaskIds order_ = catalog::allTasks();
    std::size_t done_ = 0;
    std::size_t total_;
    std::map<std::optional<std::size_t>, std::size_t> hangs_;
};

}  // namespace

Result<Report> Tasks::run(const Context<Report>& context) const {
    // Over ssh, a newer clscope may ask for a task that this one lacks.
    const catalog::TaskIds all = catalog::allTasks();
    Tasks known = *this;
    std::erase_if(known.checks, [&](const std::string& id) { return !includes(all.checks, id); });
    std::erase_if(known.benchmarks, [&](const std::string& id) { return !includes(all.benchmarks, id); });
    return orFailure([&] { return TaskRun(context, known).run(); });
}

}  // namespace clscope::jobs

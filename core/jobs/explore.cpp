#include "core/jobs/explore.h"

#include <mutex>

#include "core/analysis/devices/visibility.h"
#include "core/analysis/findings/findings.h"
#include "core/host/install/examine.h"
#include "core/host/install/loaders.h"
#include "core/host/install/registrations.h"
#include "core/host/supervisor/survey_driver.h"
#include "core/host/supervisor/worker_run.h"
#include "core/jobs/trials.h"
#include "core/os/shared_library.h"

namespace clscope::jobs {
namespace {

using namespace supervisor;

/// For one that programs do not see. One that was turned off may have been so for freezing the machine.
bool isWorthTrying(const Driver& driver) {
    return driver.state == DriverState::BadRegistration && !driver.library.empty() &&
           driver.circumstance != Circumstance::TurnedOff;
}

class Exploration {
public:
    Exploration(const Context<Report>& context, Explore scope)
        : context_(context), scope_(scope), machine_{.environment = settings_.environment} {}

    Report run() {
        report_ = {.created = os::timestamp(),
                   .tool = {std::string(toolVersion())},
                   .host = os::describeHost(),
                   .environment = install::relevantVariables(machine_)};
        if (scope_.examine) report_.installation = install::examine(machine_);
        const auto probed = probeLoader(settings_, "");
        if (settings_.cancelled()) return report_;
        const Loader loader = probed.value_or(Loader{});
        if (probed) report_.loader = loader;
        if (!probed) report_.excuses.push_back(probed.error());

        std::vector<Driver> drivers = install::findRegistrations(machine_, loader);
        if (scope_.examine) appendAll(drivers, install::findUnregistered(machine_, drivers));
        for (const Driver& driver : drivers) surveys_.push_back({.driver = driver});
        surveyAll(loader);
        if (scope_.together) {
            believeTheLoader(loader);
            keepTrials(settings_, findClashes(settings_, report_), report_);
        }
        if (report_.installation) examine(loader, *report_.installation);

        const auto unheard = [](const Driver& driver) {
            return driver.excuse && driver.state == DriverState::NoDevices;
        };
        report_.complete = !settings_.cancelled();
        report_.enumerated = report_.complete && probed && std::ranges::none_of(report_.drivers, unheard);
        if (settings_.paused->exchange(false)) report_.excuses.push_back({Hindrance::Paused});
        report_.findings = analysis::findings(report_);
        return report_;
    }

private:
    /// Call it with the lock held, or from the one thread.
    void publish(const std::string& activity) {
        assemble(report_, surveys_);
        analysis::placePlatforms(report_);
        const std::pair answered{report_.devices.size(), waiting_.size()};
        if (std::exchange(judged_, answered) != answered) report_.findings = analysis::findings(report_);
        context_.soFar(report_);
        context_.step(
            {.activity = activity, .done = surveys_.size() - waiting_.size(), .total = surveys_.size()});
    }

    void survey(std::size_t index, const Driver& driver) {
        const auto keep = [&](const Survey& survey, bool done) {
            const std::scoped_lock lock(mutex_);
            surveys_[index] = survey;
            if (done) waiting_.erase(index);
            publish(waiting_.empty() ? "Loading the drivers together"
                                     : "Waiting for " + waiting_.begin()->second);
        };
        keep(surveyDriver(settings_, driver, scope_.depth, [&](const Survey& soFar) { keep(soFar, false); }),
             true);
    }

    void surveyAll(const Loader& loader) {
        std::vector<std::function<void()>> jobs;
        std::vector<std::optional<Trial>> trials(surveys_.size() + 1);
        if (scope_.together && loader.state == LoaderState::Ok)
            jobs.emplace_back([&] { trials[0] = tryTogether(settings_); });
        for (std::size_t index = 0; index < surveys_.size(); ++index) {
            const Driver driver = surveys_[index].driver;
            if (driver.state == DriverState::Ok) {
                waiting_[index] = fileName(driver.library);
                jobs.emplace_back([=, this] { survey(index, driver); });
            } else if (isWorthTrying(driver)) {
                jobs.emplace_back(
                    [=, this, &trials] { trials[index + 1] = tryAlone(settings_, driver, index); });
            }
        }
        publish("Asking the drivers");
        inParallel(jobs);
        for (const auto& trial : trials) {
            if (trial && !settings_.cancelled()) keepTrials(settings_, {*trial}, report_);
        }
        publish("Comparing with what programs see");
    }

    /// Our reading of a loader's rules is only a reading. What it is seen to serve is explored too.
    void believeTheLoader(const Loader& loader) {
        for (std::size_t index = 0; index < surveys_.size(); ++index) {
            const Trial* alone = report_.trial(TrialKind::Remedy, index);
            if (!alone || alone->platforms.empty() ||
                !includes(analysis::unexplainedPlatforms(report_), alone->platforms.front()))
                continue;
            const Driver& driver = surveys_[index].driver;
            survey(index,
                   {.registeredBy = driver.registeredBy, .library = driver.library, .path = driver.path});
        }
        // On some boards, on macOS and under Wine, what programs load is no loader but a whole
        // implementation.
        const std::size_t unexplained = analysis::unexplainedPlatforms(report_).size();
        if (unexplained == 0 || analysis::oneDriverStopsAll(report_)) return;
        if (os::loaderCanBeRestricted() ? !report_.platforms.empty()
                                        : unexplained < report_.trial(TrialKind::Together)->platforms.size())
            return;
        surveys_.emplace_back();
        survey(surveys_.size() - 1,
               {.library = loader.path, .path = loader.path, .route = Route::Standalone});
    }

    void examine(const Loader& loader, Installation& installation) {
        publish("Examining the installation");
        for (const std::string& path : install::findOtherLoaders(machine_, loader.path)) {
            const auto other = probeLoader(settings_, path);
            if (other && !settings_.cancelled()) installation.otherLoaders.push_back(*other);
        }
        keepTrials(settings_, tryVariations(settings_, report_), report_);
        if (!settings_.cancelled()) install::namePackages(machine_, report_);
    }

    const Context<Report>& context_;
    const Settings& settings_ = context_.settings;
    Explore scope_;
    install::Machine machine_;
    std::mutex mutex_;
    Report report_;
    std::vector<Survey> surveys_;
    /// The libraries that have yet to answer, by driver.
    std::map<std::size_t, std::string> waiting_;
    /// How many devices there were, and how many drivers had yet to answer, when the findings were made.
    std::optional<std::pair<std::size_t, std::size_t>> judged_;
};

}  // namespace

Result<Report> Explore::run(const Context<Report>& context) const {
    context.step({.activity = "Looking for drivers"});
    return orFailure([&] { return Exploration(context, *this).run(); });
}

}  // namespace clscope::jobs

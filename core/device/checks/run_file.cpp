// A check that is a scenario file.

#include "core/catalog/features.h"
#include "core/device/checks/checks.h"
#include "core/device/opencl/api.h"

namespace clscope::checks {
namespace {

bool claimsAll(const Device& device, const Strings& features) {
    return std::ranges::all_of(
        features, [&](const std::string& name) { return catalog::claimOf(device, name)->made == true; });
}

/// What takes API calls, which are never made unless they are claimed.
Strings callsFor(const Scenario& work) {
    Strings features;
    if (work.uses(Storage::Image)) features.emplace_back("images");
    if (work.uses(Storage::Shared)) features.emplace_back("svm");
    return features;
}

/// What a file that names no claim rests on.
std::string impliedClaim(const File& file) {
    const auto allHold = [&](const auto& holds) {
        return std::ranges::all_of(file.cases, holds, &Case::scenario);
    };
    if (allHold([](const Scenario& work) { return work.uses(Element::Double); })) return "fp64";
    if (allHold([](const Scenario& work) { return work.uses(Storage::Shared); })) return "svm";
    return allHold([](const Scenario& work) { return work.uses(Storage::Image); }) ? "images" : "";
}

class FileRun {
public:
    FileRun(Probe& probe, const File& file) : probe_(probe), device_(probe.device()), file_(file) {}

    void run() {
        probe_.claimFeature(claim_);
        std::vector<CheckCase>& cases = probe_.result().cases;
        std::optional<CheckCase> untried;
        bool tried = !cases.empty();
        for (const Case& each : std::span(file_.cases).subspan(std::min(cases.size(), file_.cases.size()))) {
            const Scenario work = withOptions(each);
            untried = whyNotTried(each);
            const Outcome outcome = untried ? Outcome{} : attempt(work, each.name);
            if (!untried) untried = beyondKernel(work, outcome);
            if (untried) {
                untried->name = each.name;
                if (!each.name.empty()) cases.push_back(*untried);
                continue;
            }
            tried = true;
            if (!record(work, outcome, each.name)) break;
        }
        probe_.succeed(file_.success.empty() ? "Every result is right." : file_.success);
        if (!tried && untried) probe_.decide(untried->verdict, capitalised(untried->detail) + ".");
    }

private:
    [[nodiscard]] Scenario withOptions(const Case& each) const {
        Scenario work = each.scenario;
        const auto choice = std::ranges::find_if(each.choices, [&](const Choice& one) {
            return claimsAll(device_, one.when) &&
                   std::ranges::none_of(one.unless,
                                        [&](const std::string& name) { return claimsAll(device_, {name}); });
        });
        if (choice != each.choices.end())
            work.program().options = std::string(trimmed(work.program().options + " " + choice->options));
        return work;
    }

    [[nodiscard]] std::optional<CheckCase> whyNotTried(const Case& each) const {
        const Scenario& work = each.scenario;
        Strings needs = callsFor(work);
        appendAll(needs, each.needs);
        if (work.uses(Element::Double) && claim_ != "fp64") needs.emplace_back("fp64");
        if (work.uses(Element::Long) || work.uses(Element::ULong)) {
            if (claims::int64(device_) == false) needs.emplace_back("int64");
        }
        for (const std::string& name : needs) {
            if (!claimsAll(device_, {name}) || (name == "svm" && probe_.version() < Version{2, 0}))
                return CheckCase{.verdict = Verdict::Unsupported,
                                 .detail = "the device does not claim " + name};
        }
        if (work.uses(Storage::Shared) && !opencl::api().clSVMAlloc)
            return CheckCase{.detail = "the library through which the device is reached has no clSVMAlloc"};
        const std::string limit = limitPassed(work);
        return limit.empty()
                   ? std::nullopt
                   : std::optional(CheckCase{.detail = "it asks for more than " + limit + " allows"});
    }

    /// Nothing is owed beyond the device's own limits.
    [[nodiscard]] std::string limitPassed(const Scenario& work) const {
        std::vector<std::pair<std::string, std::uint64_t>> asked;
        for (const Create* object : work.all<Create>()) {
            asked.emplace_back("CL_DEVICE_MAX_MEM_ALLOC_SIZE", object->bytes());
            constexpr std::array sides{"WIDTH", "HEIGHT", "DEPTH"};
            for (std::size_t i = 0; i < object->extent.size(); ++i)
                asked.emplace_back(
                    formatText("CL_DEVICE_IMAGE{}D_MAX_{}", object->extent.size(), sides.at(i)),
                    object->extent[i]);
        }
        const Numbers perDimension = device_.numbers("CL_DEVICE_MAX_WORK_ITEM_SIZES");
        for (const Launch* launch : work.all<Launch>()) {
            std::uint64_t local = 0;
            for (const std::string& name : launch->arguments)
                local += work.object(name)->storage == Storage::Local ? work.object(name)->bytes() : 0;
            asked.emplace_back("CL_DEVICE_LOCAL_MEM_SIZE", local);
            asked.emplace_back("CL_DEVICE_MAX_WORK_GROUP_SIZE", launch->groupSize());
            for (std::size_t i = 0; i < std::min(launch->local.size(), perDimension.size()); ++i) {
                if (launch->local[i] > perDimension[i]) return "CL_DEVICE_MAX_WORK_ITEM_SIZES";
            }
        }
        for (const auto& [property, amount] : asked) {
            if (amount > device_.number(property).value_or(amount)) return property;
        }
        return {};
    }

    /// What only the attempt shows not to be owed.
    std::optional<CheckCase> beyondKernel(const Scenario& work, const Outcome& outcome) {
        if (outcome) return std::nullopt;
        const auto* image = std::get_if<Create>(&work.steps[outcome.step]);
        // Every device with images owes this format.
        if (image && outcome.cause->code == CL_IMAGE_FORMAT_NOT_SUPPORTED && image->format.order != "CL_RGBA")
            return CheckCase{.verdict = Verdict::Unsupported,
                             .detail = "the device lacks the format of " + image->name};
        const Build* program = nullptr;
        for (const Action& step : std::span(work.steps).first(outcome.step + 1)) {
            if (const auto* build = std::get_if<Build>(&step)) program = build;
            const auto* launch = std::get_if<Launch>(&step);
            if (launch && launch->groupSize() > 1 && outcome.cause->call != "clCreateKernel" &&
                program->module.empty() && launch->groupSize() > probe_.groupLimit(*program, launch->kernel))
                return CheckCase{.detail = "it asks for more than CL_KERNEL_WORK_GROUP_SIZE allows"};
        }
        return std::nullopt;
    }

    Outcome attempt(const Scenario& work, const std::string& name) {
        Outcome outcome = probe_.attempt(work, name);
        // Once a case has printed here, this is where the text goes.
        const auto printed = [](const CheckCase& each) {
            return each.verdict == Verdict::Works && !each.detail.empty();
        };
        if (outcome.is(Mishap::Silent) && std::ranges::any_of(probe_.result().cases, printed))
            outcome.cause->kind = Mishap::Wrong;
        return outcome;
    }

    /// False when this worker should try no more cases.
    bool record(const Scenario& work, const Outcome& outcome, const std::string& name) {
        CheckResult& result = probe_.result();
        if (result.failures.empty()) result.pictures = outcome.pictures;
        result.measured.insert(outcome.measured.begin(), outcome.measured.end());
        if (!outcome) probe_.fail(work, outcome, name);
        std::string printed;
        for (const Launch* launch : work.all<Launch>()) printed += launch->prints;
        if (!name.empty()) probe_.addCase(name, outcome, printed);
        // After a failed call the queue may be dead, and the next case would get the blame.
        return outcome || (probe_.claimed() && !outcome.is(Mishap::Refused) && !outcome.is(Mishap::Silent));
    }

    Probe& probe_;
    const Device& device_;
    const File& file_;
    std::string claim_ = file_.claim.empty() ? impliedClaim(file_) : file_.claim;
};

}  // namespace

void runFile(Probe& probe, const File& file) {
    FileRun(probe, file).run();
}

}  // namespace clscope::checks

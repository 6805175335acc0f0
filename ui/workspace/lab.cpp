// The lab's form, and its builds and runs.

#include "ui/workspace/lab.h"

#include "core/os/files.h"
#include "ui/workspace/workspace.h"

namespace clscope::ui {

Lab::Lab(Workspace& workspace) : workspace_(workspace) {
    restore({.form = exampleForm(), .kept = exampleForm()});
    connect(&workspace, &Workspace::busyChanged, this, [this] {
        if (!workspace_.busy() && std::exchange(activity_, Activity::Idle) != Activity::Idle)
            emit resultsChanged();
    });
}

Strings Lab::kernelNames() const {
    Strings names;
    for (const auto& each : declared_) names.push_back(each.signature.kernel);
    for (const std::string& name : builtNames_) appendOnce(names, name);
    return names;
}

analysis::DeclaredKernel Lab::declared() const {
    const Strings names = kernelNames();
    const std::string name =
        names.empty() || includes(names, form().spec.kernel) ? form().spec.kernel : names.front();
    for (const auto& each : declared_) {
        if (each.signature.kernel == name) return each;
    }
    return {.signature = {.kernel = name}, .certain = false};
}

Signature Lab::signature() const {
    if (form().isFixed()) return {};
    const analysis::DeclaredKernel guess = declared();
    return !guess.certain && compiled_ && compiled_->first == guess.signature ? compiled_->second
                                                                              : guess.signature;
}

Strings Lab::missing() const {
    Strings names;
    for (const Parameter& each : signature().parameters) {
        if (!form().spec.arguments.contains(each.name) && defaultIn(form(), each).empty())
            names.push_back(each.name);
    }
    return names;
}

Lab::Change Lab::change() const {
    if (results_.empty()) return Change::Nothing;
    if (results_.run ? form() != results_.form : kernel() != results_.form.spec.source) return Change::Form;
    const bool sameDevices =
        results_.source.lock() == workspace_.current() && results_.devices == workspace_.chosenDevices();
    return sameDevices ? Change::Nothing : Change::Devices;
}

void Lab::fillIn(LabForm form) {
    for (auto* values : {&form.spec.arguments, &form.spec.expectations})
        std::erase_if(*values, [](const auto& entry) { return trimmed(entry.second).empty(); });
    if (form.spec.source != kernel()) {
        auto declared = analysis::declaredKernels(form.spec.source);
        if (!std::ranges::equal(declared, declared_, {}, &analysis::DeclaredKernel::signature,
                                &analysis::DeclaredKernel::signature))
            builtNames_.clear();
        declared_ = std::move(declared);
    }
    draft_.form = std::move(form);
    emit edited();
}

void Lab::edit(KernelSource kernel) {
    LabForm edited = form();
    edited.spec.source = std::move(kernel);
    fillIn(std::move(edited));
}

void Lab::replace(KernelSource kernel) {
    if (form().isFixed()) keepOnlyKernel();
    edit(std::move(kernel));
    emit replaced();
}

void Lab::restore(Draft draft) {
    // A late answer would be about what is no longer here.
    if (activity_ != Activity::Idle) workspace_.interrupt();
    draft_ = std::move(draft);
    declared_ = analysis::declaredKernels(kernel());
    builtNames_.clear();
    compiled_.reset();
    results_ = {};
    emit edited();
    emit replaced();
    emit resultsChanged();
}

std::string Lab::folder() const {
    return draft_.path.empty() ? "" : os::parentFolder(draft_.path);
}

Result<files::OpenedRun> Lab::gathered() const {
    // A name that a compiler gave is not kept to, since an edit may have changed it.
    Signature chosen = signature();
    chosen.kernel = declared().signature.kernel;
    return specOf(form(), chosen).and_then([&](RunSpec spec) -> Result<files::OpenedRun> {
        if (form().isFixed()) return files::OpenedRun{.spec = std::move(spec)};
        return files::gatherRun(std::move(spec), draft_.path, folder());
    });
}

Lab::Results Lab::begin(Activity activity) {
    activity_ = activity;
    emit resultsChanged();
    return {.form = form(),
            .source = workspace_.current(),
            .machine = workspace_.report(),
            .devices = workspace_.chosenDevices()};
}

void Lab::build() {
    if (!workspace_.canRun()) return;
    const Results asked = begin(Activity::Building);
    workspace_.ask(jobs::Build{asked.devices, kernel(), folder()}, [this, asked](const auto& builds) {
        if (builds.empty()) return;
        results_ = asked;
        results_.builds = builds;
        // Only a few are in view, and the failures are what is looked for.
        std::ranges::stable_partition(results_.builds,
                                      [](const DeviceBuild& each) { return each.blame != Blame::Nobody; });
        builtNames_.clear();
        for (const DeviceBuild& build : builds) {
            for (const KernelResources& each : build.attempt.kernels) appendOnce(builtNames_, each.name);
        }
        emit resultsChanged();
    });
}

void Lab::run() {
    if (!workspace_.canRun()) return;
    const analysis::DeclaredKernel guess = declared();
    if (guess.certain && !missing().empty()) {
        emit lacksValues();
        return;
    }
    const auto opened = gathered();
    if (!opened) {
        workspace_.tell(failure(opened.error()));
        return;
    }
    const Results asked = begin(Activity::Running);
    workspace_.ask(jobs::Run{asked.devices, opened->spec},
                   [this, asked, guess](const KernelRun& run) { receive(asked, guess, run); });
}

void Lab::receive(Results asked, const analysis::DeclaredKernel& guess, const KernelRun& run) {
    if (run.signature) compiled_ = {guess.signature, *run.signature};
    if (!run.runs.empty()) {
        results_ = std::move(asked);
        results_.run = run;
    }
    emit resultsChanged();
    if (!run.missing.empty()) emit lacksValues();
}

}  // namespace clscope::ui

#pragma once

#include <QObject>

#include "core/analysis/runs/declarations.h"
#include "core/analysis/runs/reopening.h"
#include "core/files/runs.h"
#include "core/model/kernel_run.h"
#include "ui/workspace/lab_form.h"
#include "ui/workspace/source.h"

namespace clscope::ui {

class Workspace;

/// The kernel lab's document: a kernel and how to launch it, and what the devices last made of them.
class Lab : public QObject {
    Q_OBJECT

public:
    /// All that outlasts the program.
    struct Draft {
        LabForm form;
        /// The form as it was last opened or saved.
        LabForm kept;
        /// The file that was last opened. Headers and data are looked for beside it.
        std::string path;
        /// Of that file, if it is a scenario.
        analysis::ScenarioOutline outline;
    };

    /// Of a build or of a run, whichever came last.
    struct Results {
        /// What was asked, of which machine, and of which of its devices.
        LabForm form;
        std::weak_ptr<Source> source;
        Report machine;
        std::vector<std::size_t> devices;
        /// The failures come first.
        std::vector<DeviceBuild> builds;
        std::optional<KernelRun> run;

        [[nodiscard]] bool empty() const { return builds.empty() && !run; }
    };

    enum class Activity : std::uint8_t { Idle, Building, Running };
    /// What has changed since the results were asked for.
    enum class Change : std::uint8_t { Nothing, Form, Devices };

    explicit Lab(Workspace& workspace);

    [[nodiscard]] const Draft& draft() const { return draft_; }
    [[nodiscard]] const LabForm& form() const { return draft_.form; }
    [[nodiscard]] const KernelSource& kernel() const { return form().spec.source; }
    /// Those that the text declares, and those that the last build found behind macros.
    [[nodiscard]] Strings kernelNames() const;
    /// Of the chosen kernel: as the text declares it, unless a compiler has known better.
    [[nodiscard]] Signature signature() const;
    /// The parameters that are never guessed, and have no value.
    [[nodiscard]] Strings missing() const;

    [[nodiscard]] const Results& results() const { return results_; }
    [[nodiscard]] Activity activity() const { return activity_; }
    [[nodiscard]] Change change() const;
    [[nodiscard]] bool isStale() const { return change() != Change::Nothing; }

    /// What the user has typed.
    void edit(KernelSource kernel);
    void fillIn(LabForm form);
    void replace(KernelSource kernel);
    /// These two work on the chosen devices of the current machine. The results so far stay until there
    /// are new ones.
    void build();
    void run();

    /// A kernel replaces the text, and a scenario the form too. Both drop the results, and nothing runs.
    Result<> open(const std::string& path);
    /// Whether opening this file would replace something that is in no file.
    [[nodiscard]] bool wouldLoseEdits(const std::string& path) const;
    /// Of a scenario that runs as it is.
    Result<> chooseCase(const std::string& name);
    /// Leaves such a scenario, and keeps its kernel.
    void keepOnlyKernel();
    /// What a saved scenario would lack, or why none can be saved.
    [[nodiscard]] Result<Strings> lostBySaving() const;
    Result<> save(const std::string& path);
    /// The files that it reads, and that no output may replace.
    [[nodiscard]] Strings inputs() const;
    /// Takes up where an earlier start left off.
    void restore(Draft draft);

signals:
    void edited();
    /// By anything but typing.
    void replaced();
    /// They, or the activity.
    void resultsChanged();
    /// A run did not start, since missing() is not empty.
    void lacksValues();

private:
    [[nodiscard]] analysis::DeclaredKernel declared() const;
    /// Of the file that was opened; empty without one.
    [[nodiscard]] std::string folder() const;
    /// With its headers and its files.
    [[nodiscard]] Result<files::OpenedRun> gathered() const;
    [[nodiscard]] Result<RunSpec> specToSave() const;
    Results begin(Activity activity);
    void receive(Results asked, const analysis::DeclaredKernel& guess, const KernelRun& run);

    Workspace& workspace_;
    Draft draft_;
    std::vector<analysis::DeclaredKernel> declared_;
    Strings builtNames_;
    /// What the text seemed to declare, and what a compiler then said.
    std::optional<std::pair<Signature, Signature>> compiled_;
    Results results_;
    Activity activity_ = Activity::Idle;
};

}  // namespace clscope::ui

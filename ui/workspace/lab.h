#pragma once

#include <QObject>

#include "core/base/result.h"
#include "core/model/kernel_build.h"
#include "core/model/report.h"

namespace clscope::ui {

class Workspace;

/// The kernel lab's document: a kernel, and what the devices last made of it.
class Lab : public QObject {
    Q_OBJECT

public:
    struct Results {
        /// The kernel as it was then, and the machine that the builds name devices of.
        KernelSource kernel;
        Report machine;
        /// The failures come first.
        std::vector<DeviceBuild> builds;
    };

    explicit Lab(Workspace& workspace);

    [[nodiscard]] const KernelSource& kernel() const { return kernel_; }
    /// The file that the kernel was last read from.
    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] const Results& results() const { return results_; }
    /// Whether there are results, and the kernel has changed since.
    [[nodiscard]] bool isStale() const { return !results_.builds.empty() && kernel_ != results_.kernel; }

    /// What the user has typed.
    void edit(KernelSource kernel);
    void replace(KernelSource kernel);
    /// Replaces the text, and drops the results.
    Result<> open(const std::string& path);
    /// On the chosen devices of the current machine.
    void build();

signals:
    void edited();
    /// By anything but typing.
    void replaced();
    void resultsChanged();

private:
    Workspace& workspace_;
    KernelSource kernel_;
    std::string path_;
    Results results_;
};

}  // namespace clscope::ui

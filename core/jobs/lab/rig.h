#pragma once

#include <span>

#include "core/host/supervisor/worker_run.h"
#include "core/model/kernel_run.h"
#include "core/os/allowances.h"
#include "core/scenario/scenario.h"

namespace clscope::lab {

struct Work {
    scenario::Scenario scenario;
    Handling handling;
};

/// What a device's compiler says of a kernel. Nothing if it does not build there.
std::optional<SignatureRead> askSignature(const supervisor::Settings& settings, const Target& target,
                                          const KernelSource& source, const std::string& kernel);

/// Runs a user's scenarios in workers, and keeps their outputs in a scratch folder for as long as it lives.
class Rig {
public:
    struct Manner {
        supervisor::Changes environment;
        /// For one step, where it is not the usual one.
        std::optional<double> deadline;
        /// Whether a new worker takes up the rest after a failure.
        bool goesOn = false;
        std::function<void(std::size_t done)> onProgress;
    };

    /// Without a `tolerance`, each type of real has its own.
    Rig(const supervisor::Settings& settings, std::optional<double> tolerance);

    [[nodiscard]] const supervisor::Settings& settings() const { return settings_; }
    /// Empty if it could not be made.
    [[nodiscard]] const std::string& folder() const { return folder_.path(); }
    /// Reals of a finer type may differ as much as this one's, since the kernel computes in it.
    void allowRoundingOf(std::optional<scenario::Element> coarsest) { coarsest_ = coarsest; }

    /// One performance for each work, as far as they went. It is short only after a failure or a cancel.
    std::vector<Performance> perform(const Target& target, const std::vector<Work>& works,
                                     const Manner& manner);
    Performance once(const Target& target, const Work& work, const Manner& manner);
    Performance once(const Target& target, const Work& work) { return once(target, work, {}); }

    /// Empty when the two agree, rounding aside.
    [[nodiscard]] std::vector<Disagreement> differences(const scenario::Scenario& work,
                                                        const Performance& right, const Performance& actual,
                                                        bool withPictures = false) const;
    /// Whether both gave a result, and the same.
    [[nodiscard]] bool agree(const scenario::Scenario& work, const Performance& one,
                             const Performance& other) const;
    /// That a few of an object's values, from `first` on, are as they were in a performance.
    [[nodiscard]] scenario::Expect expectation(const scenario::Create& object, const Performance& right,
                                               std::uint64_t first) const;

private:
    [[nodiscard]] double toleranceFor(scenario::Element element) const;
    void performFrom(const Target& target, std::span<const Work> works, const Manner& manner,
                     std::vector<Performance>& done);
    std::string place(const scenario::Data& data, Dictionary<FilePart>& files) const;
    [[nodiscard]] scenario::Data outputOf(const Performance& performance,
                                          const scenario::Create& object) const;

    const supervisor::Settings& settings_;
    std::optional<double> tolerance_;
    std::optional<scenario::Element> coarsest_;
    os::ScratchFolder folder_;
};

}  // namespace clscope::lab

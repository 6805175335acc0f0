#include "ui/workspace/lab.h"

#include "core/files/inputs.h"
#include "core/os/files.h"
#include "ui/workspace/workspace.h"

namespace clscope::ui {
namespace {

constexpr const char* exampleKernel = R"(// Paste or open your own kernel. This one has a common mistake.
__kernel void fill(image2d_t image, float4 colour) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(image, at, colour);
}
)";

}  // namespace

Lab::Lab(Workspace& workspace) : workspace_(workspace), kernel_{.text = exampleKernel} {}

void Lab::edit(KernelSource kernel) {
    kernel_ = std::move(kernel);
    emit edited();
}

void Lab::replace(KernelSource kernel) {
    edit(std::move(kernel));
    emit replaced();
}

Result<> Lab::open(const std::string& path) {
    const auto text = files::openKernel(path);
    if (!text) return failure(text.error());
    path_ = path;
    results_.builds.clear();
    replace({.text = *text, .options = kernel_.options});
    emit resultsChanged();
    return {};
}

void Lab::build() {
    if (!workspace_.canRun()) return;
    results_ = {.kernel = kernel_, .machine = workspace_.report()};
    const std::string folder = path_.empty() ? "" : os::parentFolder(path_);
    workspace_.ask(jobs::Build{workspace_.chosenDevices(), kernel_, folder}, [this](const auto& builds) {
        results_.builds = builds;
        // Only a few are in view, and the failures are what is looked for.
        std::ranges::stable_partition(results_.builds,
                                      [](const DeviceBuild& each) { return each.blame != Blame::Nobody; });
        emit resultsChanged();
    });
    emit resultsChanged();
}

}  // namespace clscope::ui

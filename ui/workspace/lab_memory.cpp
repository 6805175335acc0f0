#include "ui/workspace/lab_memory.h"

#include <QStandardPaths>

#include "core/model/json/mapping.h"
#include "core/model/json/result_fields.h"
#include "core/os/files.h"

namespace clscope::analysis {

static void fields(auto& map, ScenarioOutline& outline) {
    map("cases", outline.cases);
    map("steps", outline.steps);
    map("extras", outline.extras);
    map("rewritable", outline.rewritable);
}

}  // namespace clscope::analysis

namespace clscope::ui {

static void fields(auto& map, LabForm& form) {
    map.need("spec", form.spec);
    map("tolerance", form.tolerance);
    map("macros", form.macros);
}

static void fields(auto& map, Lab::Draft& draft) {
    map.need("form", draft.form);
    map.keep("kept", draft.kept);
    map("path", draft.path);
    map.keep("outline", draft.outline);
}

LabMemory::LabMemory(Workspace& workspace)
    : workspace_(workspace),
      path_(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation).toStdString() +
            "/clscope/lab.json") {
    if (const Result<> recalled = recall(); !recalled) {
        // The next edit would replace it, and the kernel may still be got out of it.
        const std::string aside = path_ + ".unread";
        workspace.tell(failure(formatText("The Kernel lab's text cannot be restored from {}: {}",
                                          os::renameFile(path_, aside) ? aside : path_, recalled.error())));
    }
    pending_.setSingleShot(true);
    pending_.setInterval(std::chrono::seconds(1));
    connect(&workspace.lab(), &Lab::edited, &pending_, qOverload<>(&QTimer::start));
    connect(&pending_, &QTimer::timeout, this, &LabMemory::write);
}

LabMemory::~LabMemory() {
    if (pending_.isActive()) write();
}

Result<> LabMemory::recall() {
    if (!os::exists(path_)) return {};
    const auto input = os::readFile(path_, gibi).and_then(json::parse);
    if (!input) return failure(input.error());
    Lab::Draft draft;
    try {
        json::read(*input, draft);
    } catch (const json::WrongValue& wrong) {
        return failure(wrong.message());
    }
    workspace_.lab().restore(std::move(draft));
    return {};
}

void LabMemory::write() {
    const Result<> written = os::makeFolders(os::parentFolder(path_)).and_then([&] {
        return os::writeFile(path_, json::dump(json::write(workspace_.lab().draft()), false));
    });
    if (!written && !std::exchange(hasComplained_, true))
        workspace_.tell(
            failure("The Kernel lab's text will not be there at the next start.\n" + written.error()));
}

}  // namespace clscope::ui

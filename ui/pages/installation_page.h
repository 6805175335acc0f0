#pragma once

#include "core/present/installation.h"
#include "core/present/overview.h"
#include "ui/dialogs/dialogs.h"
#include "ui/pages/page.h"

namespace clscope::ui {

/// Why is my device missing?
class InstallationPage : public DocumentPage {
public:
    InstallationPage(Workspace& workspace, const PageKind& kind) : DocumentPage(workspace, kind) {
        offer(command(Menu::View, "E&xplain an Error Code…", QKeySequence("Ctrl+I"), [this, &workspace] {
            explainErrors(window(), workspace.narrowed(workspace.report()));
        }));
    }

    [[nodiscard]] bool answersFor(const Finding& error) const override {
        return present::concernsInstallation(error);
    }

protected:
    [[nodiscard]] present::Cell title(const Report& /*report*/) const override {
        return {"From the headers to each device"};
    }
    [[nodiscard]] present::Document document(const Report& report) const override {
        present::Document blocks = present::installation(report);
        // The fixes go straight under the chain whose links they mend.
        auto place = blocks.begin();
        for (const Finding& finding : report.findings) {
            if (present::concernsInstallation(finding))
                place = blocks.emplace(place + 1, present::noticeOf(finding));
        }
        return blocks;
    }
};

}  // namespace clscope::ui

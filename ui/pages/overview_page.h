#pragma once

#include "core/present/overview.h"
#include "ui/pages/page.h"

namespace clscope::ui {

/// Does OpenCL work here?
class OverviewPage : public DocumentPage {
public:
    OverviewPage(Workspace& workspace, const PageKind& kind)
        : DocumentPage(workspace, kind,
                       {.showDetails =
                            [&workspace](std::size_t device, const std::string& check) {
                                workspace.showPage("checks");
                                workspace.selectCheck(
                                    CheckChoice::of(workspace.narrowed(workspace.report()), device, check));
                            },
                        .saveBugReport = [this](std::size_t device) { saveBugReport(device); }}) {}

protected:
    [[nodiscard]] present::Cell title(const Report& report) const override {
        return present::headline(report);
    }
    [[nodiscard]] present::Document document(const Report& report) const override {
        return present::overview(report);
    }
};

}  // namespace clscope::ui

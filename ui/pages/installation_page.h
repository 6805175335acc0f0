#pragma once

#include "core/present/installation.h"
#include "core/present/overview.h"
#include "ui/pages/page.h"

namespace clscope::ui {

/// Why is my device missing?
class InstallationPage : public DocumentPage {
public:
    explicit InstallationPage(QAction* explain) : DocumentPage("installation", "Installation") {
        offer(explain);
    }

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

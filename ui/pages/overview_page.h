#pragma once

#include "core/present/overview.h"
#include "ui/pages/page.h"

namespace clscope::ui {

/// Does OpenCL work here?
class OverviewPage : public DocumentPage {
public:
    explicit OverviewPage(NoticeActions actions) : DocumentPage("overview", "Overview", std::move(actions)) {}

    [[nodiscard]] present::Cell title(const Report& report) const override {
        return present::headline(report);
    }
    [[nodiscard]] present::Document document(const Report& report) const override {
        return present::overview(report);
    }
};

}  // namespace clscope::ui

#pragma once

#include "ui/pages/page.h"
#include "ui/widgets/matrix_view.h"

namespace clscope::ui {

/// Is it true?
class ChecksPage : public Page {
public:
    ChecksPage(QAction* run, QAction* saveBugReport);

    void select(std::size_t device, const std::string& check);
    /// The device of the selected cell, as an index into `report`, which may have fewer than the page shows.
    [[nodiscard]] std::optional<std::size_t> selectedIn(const Report& report) const;
    [[nodiscard]] present::Cell title(const Report& report) const override {
        return {report.devices.empty() ? "There is no device to check" : "Whether the claims hold"};
    }
    [[nodiscard]] present::Document document(const Report& report) const override;
    [[nodiscard]] bool showsBeside(const Device& device) const override { return !device.checks.empty(); }

protected:
    void fill(const Report& report) override;
    [[nodiscard]] QWidget* mainWidget() const override { return matrix_; }

private:
    /// Of the selected cell; empty when there is none.
    [[nodiscard]] present::Document detail(const Report& report) const;
    void showDetail();

    Report report_;
    MatrixView* matrix_ = new MatrixView;
    DocumentView* detail_ = new DocumentView;
    QScrollArea* detailArea_ = scrolling(detail_);
};

}  // namespace clscope::ui

#pragma once

#include <QCheckBox>
#include <QLineEdit>
#include <QTabBar>

#include "ui/pages/page.h"
#include "ui/widgets/matrix_view.h"

namespace clscope::ui {

/// What does each device claim?
class CapabilitiesPage : public Page {
public:
    CapabilitiesPage(Workspace& workspace, const PageKind& kind);

protected:
    [[nodiscard]] present::Cell title(const Report& /*report*/) const override {
        return {"What each device claims"};
    }
    [[nodiscard]] present::Document document(const Report& report) const override;
    [[nodiscard]] bool showsBeside(const Device& /*device*/) const override { return true; }
    void fill(const Report& report) override;
    [[nodiscard]] QWidget* mainWidget() const override { return matrix_; }

private:
    [[nodiscard]] present::Table table(const Report& report) const;
    void refilter();
    void explainRow();

    Report report_;
    QTabBar* tabs_ = new QTabBar;
    QLineEdit* search_ = new QLineEdit;
    QCheckBox* differences_ = new QCheckBox("Differences only");
    MatrixView* matrix_ = new MatrixView;
    QLabel* explanation_ = mutedLabel("");
};

}  // namespace clscope::ui

#pragma once

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSpinBox>

#include "ui/pages/page.h"

namespace clscope::ui {

/// Why does my program fail, or crawl?
class ProgramPage : public Page {
public:
    ProgramPage(Workspace& workspace, const PageKind& kind);

    [[nodiscard]] bool answersFor(const Finding& /*error*/) const override {
        return workspace().report().trace.has_value();
    }

protected:
    [[nodiscard]] present::Cell title(const Report& report) const override;
    [[nodiscard]] present::Document document(const Report& report) const override;
    void fill(const Report& report) override;
    [[nodiscard]] QWidget* mainWidget() const override { return command_; }

private:
    void createForm();
    void createLaunchRow();
    void fillLaunchRow(const Report& report);
    void run();
    void openInLab();

    QLineEdit* command_ = new QLineEdit;
    QLineEdit* folder_ = new QLineEdit;
    QLineEdit* variables_ = new QLineEdit;
    DocumentView* view_;
    QLabel* outputTitle_ = label({"Its output"}, Type::Section);
    QPlainTextEdit* output_ = new QPlainTextEdit;
    QWidget* launchRow_ = new QWidget;
    QComboBox* kernel_ = choiceBox();
    QSpinBox* launch_ = new QSpinBox;
    std::vector<TracedKernel> kernels_;
};

}  // namespace clscope::ui

#pragma once

#include <QLineEdit>

#include "ui/pages/page.h"
#include "ui/widgets/code_editor.h"

namespace clscope::ui {

/// Is it my kernel or their driver?
class LabPage : public Page {
public:
    LabPage(Workspace& workspace, const PageKind& kind);

protected:
    [[nodiscard]] present::Cell title(const Report& report) const override;
    [[nodiscard]] present::Document document(const Report& report) const override;
    void fill(const Report& report) override;
    [[nodiscard]] QWidget* mainWidget() const override { return editor_; }
    [[nodiscard]] Report published() const override;

private:
    void openKernel();
    void showKernel();
    void showResults();
    QWidget* resultPanel(const DeviceBuild& build, const present::Column& device);
    QWidget* logList(const DeviceBuild& build);
    void saveReproducer(const DeviceBuild& build);

    Lab& lab_;
    CodeEditor* editor_ = new CodeEditor;
    QLineEdit* options_ = new QLineEdit;
    QBoxLayout* results_ = row(new QWidget, medium);
    QScrollArea* resultsArea_ = scrolling(results_->parentWidget());
    QLabel* hint_ = mutedLabel("");
};

}  // namespace clscope::ui

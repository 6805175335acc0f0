#pragma once

#include <QLineEdit>

#include "core/model/kernel_build.h"
#include "ui/bridge/source.h"
#include "ui/pages/page.h"
#include "ui/widgets/code_editor.h"

namespace clscope::ui {

/// Is it my kernel or their driver?
class LabPage : public Page {
public:
    using SaveReproducer = std::function<void(const Report&, const DeviceBuild&, const KernelSource&)>;
    LabPage(QAction* open, QAction* build, SaveReproducer saveReproducer);

    void setSource(const Source& source);
    /// Puts another kernel in the editor, and drops the results of the last.
    void open(const std::string& text);
    /// What is in the editor, which is remembered as what the next results are about.
    KernelSource takeForBuilding(const Report& report);
    void showBuilds(const std::vector<DeviceBuild>& builds);

    [[nodiscard]] present::Cell title(const Report& report) const override;
    [[nodiscard]] present::Document document(const Report& report) const override;

protected:
    void fill(const Report& /*report*/) override {}
    [[nodiscard]] QWidget* mainWidget() const override { return editor_; }

private:
    QWidget* resultPanel(const DeviceBuild& build, const present::Column& device);
    QWidget* logList(const DeviceBuild& build);

    QAction* build_;
    SaveReproducer saveReproducer_;
    CodeEditor* editor_ = new CodeEditor;
    QLineEdit* options_ = new QLineEdit;
    QBoxLayout* results_ = row(new QWidget, medium);
    QScrollArea* resultsArea_ = scrolling(results_->parentWidget());
    QLabel* hint_ = mutedLabel("");
    Report builtOn_;
    KernelSource built_;
    std::vector<DeviceBuild> builds_;
};

}  // namespace clscope::ui

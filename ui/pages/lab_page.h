#pragma once

#include <QGraphicsOpacityEffect>

#include "ui/pages/launch_form.h"
#include "ui/pages/page.h"
#include "ui/widgets/code_editor.h"

namespace clscope::ui {

/// Is it my kernel or their driver, and what is fastest?
class LabPage : public Page {
public:
    LabPage(Workspace& workspace, const PageKind& kind);

protected:
    [[nodiscard]] present::Cell title(const Report& report) const override;
    [[nodiscard]] present::Document document(const Report& report) const override;
    void fill(const Report& report) override;
    [[nodiscard]] QWidget* mainWidget() const override { return editor_; }
    [[nodiscard]] Report published() const override;
    [[nodiscard]] Report reported() const override;

private:
    void createBody(QAction* open, QAction* save);
    void openFile();
    void showKernel();
    void showResults();
    void showFreshness();
    void showLine(const present::SourceLine& place);
    void askForValues();

    Lab& lab_;
    CodeEditor* editor_ = new CodeEditor;
    QLineEdit* options_ = new QLineEdit;
    LaunchForm* form_;
    QScrollArea* formArea_ = scrolling(form_);
    QScrollArea* resultsArea_ = nullptr;
    QGraphicsOpacityEffect* fading_ = new QGraphicsOpacityEffect;
    QLabel* hint_ = mutedLabel("");
    QString editorText_;
    /// While the editor is being filled, its changes are not the user's.
    bool filling_ = false;
    bool works_ = false;
    /// From a run that lacked them until they are there.
    bool asksForValues_ = false;
};

}  // namespace clscope::ui

#pragma once

#include <QPlainTextEdit>

namespace clscope::ui {

/// An editor for OpenCL C, with line numbers and highlighting.
class CodeEditor : public QPlainTextEdit {
public:
    CodeEditor();

    /// Selects a line, counted from 1.
    void goToLine(int line);
    /// Replaces the text in a way that Undo takes back.
    void replaceText(const QString& text);

protected:
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget gutter_;
};

}  // namespace clscope::ui

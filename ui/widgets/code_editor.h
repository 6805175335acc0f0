#pragma once

#include <QPlainTextEdit>

#include "core/present/document.h"

namespace clscope::ui {

/// An editor for OpenCL C, with line numbers, highlighting, and faults marked in its gutter.
class CodeEditor : public QPlainTextEdit {
public:
    CodeEditor();

    /// What is wrong, by its line, counted from 1. A mark then moves with its line as the text is edited.
    void setMarks(const std::map<int, present::Cell>& marks);
    /// Scrolls to them, and leaves the cursor where it is.
    void revealMarks();
    /// Greys them, for a text that is no longer the one they are about.
    void fadeMarks(bool faded);
    /// The lines that have one now.
    [[nodiscard]] std::vector<int> markedLines() const;
    /// Selects a line, or where its mark has moved to.
    void goToLine(int line);
    /// Replaces the text in a way that Undo takes back.
    void replaceText(const QString& text);

protected:
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Mark {
        int firstLine = 0;
        QTextCursor place;
        present::Cell about;
    };

    [[nodiscard]] const Mark* markOn(const QTextBlock& block) const;
    [[nodiscard]] QColor colourOf(const Mark& mark) const;
    void tintMarkedLines();
    void paintGutter();

    QWidget gutter_;
    std::vector<Mark> marks_;
    bool faded_ = false;
};

}  // namespace clscope::ui

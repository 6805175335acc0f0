#include "ui/widgets/code_editor.h"

#include <QPainter>
#include <QRegularExpression>
#include <QSyntaxHighlighter>

#include "ui/widgets/parts.h"
#include "ui/widgets/theme.h"

namespace clscope::ui {
namespace {

class Highlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override {
        static const QRegularExpression token(
            R"((//.*|/\*.*?(?:\*/|$))|("(?:\\.|[^"\\])*+"|^\s*#\s*\w+|\b\d[\w.]*))"
            R"(|\b((?:__)?(?:kernel|global|local|constant|private|read_only|write_only|read_write))"
            R"(|if|else|for|while|do|return|break|continue|switch|case|const|static|inline|struct|typedef)\b)"
            R"(|\b(void|bool|size_t|sampler_t|image[123]d\w*_t|(?:u?(?:char|short|int|long)|half|float|double)(?:16|[2348])?)\b)");
        const Colours c = colours();
        // The block's state is 1 when it ends inside a comment.
        int from = 0;
        bool open = previousBlockState() == 1;
        if (open) {
            const auto end = static_cast<int>(text.indexOf("*/"));
            open = end < 0;
            from = open ? static_cast<int>(text.size()) : end + 2;
            setFormat(0, from, c.muted);
        }
        for (auto matches = token.globalMatch(text, from); matches.hasNext();) {
            const QRegularExpressionMatch match = matches.next();
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                      std::array{c.muted, c.warn, c.accent, c.good}.at(match.lastCapturedIndex() - 1));
            open = match.captured().startsWith("/*") && !match.captured().endsWith("*/");
        }
        setCurrentBlockState(open ? 1 : 0);
    }
};

}  // namespace

CodeEditor::CodeEditor() : gutter_(this) {
    setFont(fontFor(Type::Code));
    setLineWrapMode(NoWrap);
    setTabChangesFocus(true);
    setTabStopDistance(fontMetrics().horizontalAdvance("    "));
    setAccessibleName("Kernel source");
    auto* highlighter = new Highlighter(document());
    onThemeChange(highlighter, [highlighter] { highlighter->rehighlight(); });
    setViewportMargins(fontMetrics().horizontalAdvance("00000") + medium, 0, 0, 0);
    gutter_.installEventFilter(this);
    connect(this, &QPlainTextEdit::updateRequest, &gutter_, qOverload<>(&QWidget::update));
}

void CodeEditor::goToLine(int line) {
    const QTextBlock block = document()->findBlockByNumber(line - 1);
    if (!block.isValid()) return;
    QTextCursor cursor(block);
    cursor.select(QTextCursor::LineUnderCursor);
    setTextCursor(cursor);
    setFocus();
}

void CodeEditor::replaceText(const QString& text) {
    selectAll();
    insertPlainText(text);
    moveCursor(QTextCursor::Start);
}

void CodeEditor::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    gutter_.setGeometry(contentsRect().left(), contentsRect().top(), viewportMargins().left(),
                        contentsRect().height());
}

bool CodeEditor::eventFilter(QObject* watched, QEvent* event) {
    if (watched != &gutter_ || event->type() != QEvent::Paint)
        return QPlainTextEdit::eventFilter(watched, event);
    QPainter painter(&gutter_);
    painter.setFont(font());
    painter.setPen(colours().muted);
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF box = blockBoundingGeometry(block).translated(contentOffset());
        if (box.top() > gutter_.height()) break;
        painter.drawText(QRectF(0, box.top(), gutter_.width() - medium, box.height()), Qt::AlignRight,
                         QString::number(block.blockNumber() + 1));
    }
    return true;
}

}  // namespace clscope::ui

#include "ui/widgets/code_editor.h"

#include <QPainter>
#include <QRegularExpression>
#include <QScrollBar>
#include <QSyntaxHighlighter>
#include <QToolTip>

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
    onThemeChange(highlighter, [this, highlighter] {
        highlighter->rehighlight();
        tintMarkedLines();
    });
    setViewportMargins(fontMetrics().horizontalAdvance("000000") + medium, 0, 0, 0);
    gutter_.installEventFilter(this);
    connect(this, &QPlainTextEdit::updateRequest, &gutter_, qOverload<>(&QWidget::update));
}

void CodeEditor::setMarks(const std::map<int, present::Cell>& marks) {
    marks_.clear();
    Strings spoken;
    for (const auto& [line, about] : marks) {
        const QTextBlock block = document()->findBlockByNumber(line - 1);
        if (!block.isValid()) continue;
        marks_.push_back({line, QTextCursor(block), about});
        spoken.push_back(formatText("Line {}: {}", line, about.text));
    }
    setAccessibleDescription(shown(join(spoken, "\n")));
    tintMarkedLines();
}

void CodeEditor::revealMarks() {
    const std::vector<int> marked = markedLines();
    if (marked.empty()) return;
    QScrollBar* bar = verticalScrollBar();
    // The bar counts lines from 0.
    const int first = marked.front() - 1;
    const int last = marked.back() - 1;
    if (first >= bar->value() && last < bar->value() + bar->pageStep()) return;
    bar->setValue(first - std::max(1, (bar->pageStep() - (last - first + 1)) / 2));
}

void CodeEditor::fadeMarks(bool faded) {
    if (std::exchange(faded_, faded) != faded) tintMarkedLines();
}

std::vector<int> CodeEditor::markedLines() const {
    std::vector<int> numbers;
    for (const Mark& each : marks_) appendOnce(numbers, each.place.blockNumber() + 1);
    return numbers;
}

const CodeEditor::Mark* CodeEditor::markOn(const QTextBlock& block) const {
    const auto found =
        std::ranges::find_if(marks_, [&](const Mark& each) { return each.place.block() == block; });
    return found == marks_.end() ? nullptr : &*found;
}

QColor CodeEditor::colourOf(const Mark& mark) const {
    return toneColour(faded_ ? present::Tone::Muted : mark.about.tone);
}

void CodeEditor::tintMarkedLines() {
    QList<QTextEdit::ExtraSelection> tints;
    for (const Mark& each : marks_) {
        QColor tint = colourOf(each);
        tint.setAlphaF(0.12F);
        QTextCharFormat format;
        format.setBackground(tint);
        format.setProperty(QTextFormat::FullWidthSelection, true);
        tints.push_back({each.place, format});
    }
    setExtraSelections(tints);
    gutter_.update();
}

void CodeEditor::goToLine(int line) {
    const auto mark = std::ranges::find(marks_, line, &Mark::firstLine);
    const QTextBlock block =
        mark == marks_.end() ? document()->findBlockByNumber(line - 1) : mark->place.block();
    if (!block.isValid()) return;
    // From its end to its start, which is the part that must be in view.
    QTextCursor cursor(block);
    cursor.movePosition(QTextCursor::EndOfBlock);
    cursor.movePosition(QTextCursor::StartOfBlock, QTextCursor::KeepAnchor);
    setTextCursor(cursor);
    setFocus();
}

void CodeEditor::replaceText(const QString& text) {
    if (text == toPlainText()) return;
    setMarks({});
    selectAll();
    insertPlainText(text);
    moveCursor(QTextCursor::Start);
}

void CodeEditor::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    gutter_.setGeometry(contentsRect().left(), contentsRect().top(), viewportMargins().left(),
                        viewport()->height());
}

bool CodeEditor::eventFilter(QObject* watched, QEvent* event) {
    if (watched == &gutter_ && event->type() == QEvent::Paint) {
        paintGutter();
    } else if (watched == &gutter_ && event->type() == QEvent::ToolTip) {
        const auto* help = dynamic_cast<QHelpEvent*>(event);
        const Mark* mark = markOn(cursorForPosition({0, help->y()}).block());
        QToolTip::showText(help->globalPos(), mark ? tooltip(mark->about.text) : "", &gutter_);
    } else {
        return QPlainTextEdit::eventFilter(watched, event);
    }
    return true;
}

void CodeEditor::paintGutter() {
    QPainter painter(&gutter_);
    painter.setFont(font());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF box = blockBoundingGeometry(block).translated(contentOffset());
        if (box.top() > gutter_.height()) break;
        const QRectF room(medium, box.top(), gutter_.width() - (2 * medium), box.height());
        const Mark* mark = markOn(block);
        painter.setPen(mark ? colourOf(*mark) : colours().muted);
        painter.drawText(room, Qt::AlignRight, QString::number(block.blockNumber() + 1));
        if (mark) painter.drawText(room, Qt::AlignLeft, shown(mark->about.mark));
    }
}

}  // namespace clscope::ui

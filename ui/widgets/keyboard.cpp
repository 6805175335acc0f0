#include "ui/widgets/keyboard.h"

#include <QFocusEvent>
#include <QLayout>
#include <QScrollBar>
#include <QSplitter>
#include <variant>
#include <vector>

#include "ui/widgets/parts.h"

namespace clscope::ui {
namespace {

using Part = std::variant<QWidget*, QLayout*>;

std::vector<Part> partsOf(const QLayout* layout) {
    std::vector<Part> parts;
    for (int index = 0; index < layout->count(); ++index) {
        QLayoutItem* item = layout->itemAt(index);
        if (item->widget()) parts.emplace_back(item->widget());
        if (item->layout()) parts.emplace_back(item->layout());
    }
    return parts;
}

std::vector<Part> partsOf(const QWidget* widget) {
    std::vector<Part> parts;
    if (const auto* area = qobject_cast<const QScrollArea*>(widget)) parts.emplace_back(area->widget());
    if (const auto* splitter = qobject_cast<const QSplitter*>(widget)) {
        for (int index = 0; index < splitter->count(); ++index) parts.emplace_back(splitter->widget(index));
    }
    if (widget->layout()) parts.emplace_back(widget->layout());
    return parts;
}

class KeyboardScrollArea : public QScrollArea {
public:
    KeyboardScrollArea() {
        setFocusPolicy(Qt::NoFocus);
        for (const QScrollBar* bar : {verticalScrollBar(), horizontalScrollBar()}) {
            connect(bar, &QScrollBar::rangeChanged, this, [this] {
                const bool scrolls =
                    verticalScrollBar()->maximum() > 0 || horizontalScrollBar()->maximum() > 0;
                setFocusPolicy(scrolls ? Qt::StrongFocus : Qt::NoFocus);
            });
        }
    }

protected:
    void focusInEvent(QFocusEvent* event) override { showFocus(event->reason() != Qt::MouseFocusReason); }
    void focusOutEvent(QFocusEvent* /*event*/) override { showFocus(false); }

    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Home) {
            verticalScrollBar()->triggerAction(QScrollBar::SliderToMinimum);
        } else if (event->key() == Qt::Key_End) {
            verticalScrollBar()->triggerAction(QScrollBar::SliderToMaximum);
        } else {
            QScrollArea::keyPressEvent(event);
        }
    }

private:
    void showFocus(bool focused) {
        for (QScrollBar* bar : {verticalScrollBar(), horizontalScrollBar()})
            setStyleProperty(bar, "focused", focused);
    }
};

}  // namespace

void tabInReadingOrder(QWidget* root) {
    QWidget* previous = nullptr;
    for (std::vector<Part> pending{root}; !pending.empty();) {
        const Part part = pending.back();
        pending.pop_back();
        if (QWidget* const* widget = std::get_if<QWidget*>(&part)) {
            if ((*widget)->isHidden()) continue;
            if (((*widget)->focusPolicy() & Qt::TabFocus) != 0) {
                if (previous) QWidget::setTabOrder(previous, *widget);
                previous = *widget;
            }
        }
        const std::vector<Part> inner = std::visit([](const auto* each) { return partsOf(each); }, part);
        pending.insert(pending.end(), inner.rbegin(), inner.rend());
    }
}

QScrollArea* scrolling(QWidget* content) {
    auto* area = new KeyboardScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setWidgetResizable(true);
    area->setWidget(content);
    return area;
}

}  // namespace clscope::ui

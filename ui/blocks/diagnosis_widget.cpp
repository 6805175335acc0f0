#include "ui/blocks/diagnosis_widget.h"

#include <QMouseEvent>

#include "ui/widgets/parts.h"

namespace clscope::ui {
namespace {

/// More would not fit in a row, and the gutter has them all.
constexpr std::size_t mostLineButtons = 4;

/// Calls back for a click on what it watches. A drag that selects a label's text is none.
class ClickWatcher : public QObject {
public:
    ClickWatcher(QObject* owner, std::function<void()> onClick)
        : QObject(owner), onClick_(std::move(onClick)) {}

    bool eventFilter(QObject* watched, QEvent* event) override {
        const auto* mouse = dynamic_cast<QMouseEvent*>(event);
        const auto* text = qobject_cast<QLabel*>(watched);
        if (event->type() != QEvent::MouseButtonRelease || mouse->button() != Qt::LeftButton) return false;
        if (!text || !text->hasSelectedText()) onClick_();
        return true;
    }

private:
    std::function<void()> onClick_;
};

}  // namespace

QWidget* diagnosisWidget(const present::Notice& notice,
                         const std::function<void(const present::SourceLine&)>& showLine) {
    QBoxLayout* box = panel();
    QWidget* card = box->parentWidget();
    box->setSpacing(small);
    QBoxLayout* lead = row(nullptr, 0);
    lead->addWidget(fixedLabel(notice.severity, Type::Strong), 1, Qt::AlignVCenter);
    for (std::size_t i = 0; i < std::min(notice.places.size(), mostLineButtons); ++i) {
        const present::SourceLine& place = notice.places[i];
        const std::string name =
            formatText("{}{}", place.file.empty() ? "Line " : place.file + ":", place.line);
        QPushButton* link = button(shown(name).replace('&', "&&"), [showLine, place] { showLine(place); });
        link->setObjectName("link");
        link->setAccessibleDescription("Goes to that line in the editor");
        lead->addWidget(link);
    }
    box->addLayout(lead);
    box->addWidget(label({.text = notice.summary, .tip = notice.id}, Type::Strong));
    if (!notice.evidence.empty()) box->addWidget(mutedLabel(notice.evidence));
    if (!notice.fix.empty()) box->addWidget(label({notice.fix}));
    if (notice.places.empty()) return card;

    auto* watcher = new ClickWatcher(card, [showLine, first = notice.places.front()] { showLine(first); });
    card->setCursor(Qt::PointingHandCursor);
    card->installEventFilter(watcher);
    for (QLabel* each : card->findChildren<QLabel*>()) each->installEventFilter(watcher);
    return card;
}

}  // namespace clscope::ui

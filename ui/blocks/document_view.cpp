#include "ui/blocks/document_view.h"

#include "ui/widgets/theme.h"

namespace clscope::ui {

DocumentView::DocumentView(NoticeActions actions)
    : actions_(std::move(actions)), layout_(column(this, medium)) {
    layout_->addStretch(1);
    onThemeChange(this, [this] { remake(); });
}

void DocumentView::setDocument(const present::Document& document) {
    auto old = std::exchange(shown_, {});
    for (const present::Block& block : document) {
        const auto same = std::ranges::find_if(
            old, [&](const auto& entry) { return entry.second && entry.first == block; });
        QWidget* widget =
            same == old.end() ? widgetFor(block, actions_) : std::exchange(same->second, nullptr);
        const auto place = static_cast<int>(shown_.size());
        if (layout_->indexOf(widget) != place) {
            layout_->removeWidget(widget);
            layout_->insertWidget(place, widget);
            widget->show();
        }
        shown_.emplace_back(block, widget);
    }
    for (const auto& [block, widget] : old) {
        if (!widget) continue;
        layout_->removeWidget(widget);
        widget->hide();
        widget->deleteLater();
    }
}

void DocumentView::remake() {
    present::Document document;
    for (const auto& [block, widget] : shown_) document.push_back(block);
    setDocument({});
    setDocument(document);
}

}  // namespace clscope::ui

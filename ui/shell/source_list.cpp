#include "ui/shell/source_list.h"

#include <QScopedValueRollback>

#include "ui/models/look.h"

namespace clscope::ui {

SourceList::SourceList() {
    setAccessibleName("Open reports");
    setTextElideMode(Qt::ElideMiddle);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    choose(add({.name = "This machine", .live = true}));
    connect(this, &QListWidget::currentRowChanged, this, [this] {
        if (!changing_) emit moved();
    });
}

const std::shared_ptr<Source>& SourceList::current() const {
    return sources_.at(std::max(currentRow(), 0));
}

std::shared_ptr<Source> SourceList::add(Source source) {
    const std::string wanted = source.name;
    const auto taken = [&](const auto& other) { return other->name == source.name; };
    for (int number = 2; std::ranges::any_of(sources_, taken); ++number)
        source.name = formatText("{} {}", wanted, number);
    sources_.push_back(std::make_shared<Source>(std::move(source)));
    auto* made = new QListWidgetItem(shown(sources_.back()->name), this);
    made->setToolTip(tooltip(sources_.back()->name));
    made->setSizeHint({0, fontMetrics().height() + medium + small});
    return sources_.back();
}

void SourceList::choose(const std::shared_ptr<Source>& source) {
    const QScopedValueRollback quiet(changing_, true);
    setCurrentRow(static_cast<int>(std::ranges::find(sources_, source) - sources_.begin()));
}

void SourceList::remove(const std::shared_ptr<Source>& source) {
    const auto found = std::ranges::find(sources_, source);
    if (found == sources_.begin() || found == sources_.end()) return;
    const QScopedValueRollback quiet(changing_, true);
    delete takeItem(static_cast<int>(found - sources_.begin()));
    sources_.erase(found);
}

}  // namespace clscope::ui

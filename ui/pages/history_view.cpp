#include "ui/pages/history_view.h"

#include <QInputDialog>

#include "ui/widgets/messages.h"

namespace clscope::ui {

HistoryView::HistoryView(History& history, const Act& compare, const Act& open) : history_(history) {
    QBoxLayout* layout = column(this, medium);
    layout->addWidget(matrix_, 1);
    layout->addWidget(buttons_);
    layout->addWidget(
        mutedLabel("Each finished run is kept as an ordinary report file in " + history.folder()));
    matrix_->setSelectionBehavior(QAbstractItemView::SelectRows);

    QBoxLayout* line = row(buttons_, medium);
    const auto offer = [&](const QString& text, const Act& act) {
        line->addWidget(button(text, [this, act] { onChosen(act); }));
    };
    offer("Compare with now", compare);
    offer("Open", open);
    offer("Rename…", [this](const HistoryEntry& entry) { askForName(entry); });
    offer("Delete…", [this](const HistoryEntry& entry) { askToDelete(entry); });
    line->addStretch();

    connect(matrix_, &MatrixView::activated, this, [this, compare] { onChosen(compare); });
    connect(&history, &History::changed, this, &HistoryView::reload);
    reload();
}

void HistoryView::reload() {
    const int line = std::max(matrix_->currentIndex().row(), 0);
    const QDateTime chosen = std::cmp_less(line, entries_.size()) ? entries_[line].when : QDateTime();
    entries_ = history_.entries();
    present::Table listed{.corner = "When", .columns = {{"Name"}}};
    for (const HistoryEntry& entry : entries_)
        listed.rows.push_back({.key = entry.path, .label = timeOf(entry), .cells = {{entry.name}}});
    matrix_->setTable(std::move(listed));
    const auto same = std::ranges::find(entries_, chosen, &HistoryEntry::when);
    const auto place = same == entries_.end() ? std::min<std::ptrdiff_t>(line, std::ssize(entries_) - 1)
                                              : same - entries_.begin();
    matrix_->setCurrentIndex(matrix_->tableModel().index(static_cast<int>(place), 1));
    buttons_->setEnabled(!entries_.empty());
}

void HistoryView::onChosen(const Act& act) {
    const int line = matrix_->currentIndex().row();
    if (line < 0 || std::cmp_greater_equal(line, entries_.size())) return;
    // A copy, since another window can change the list while a dialog is open.
    const HistoryEntry entry = entries_[line];
    act(entry);
}

void HistoryView::askForName(const HistoryEntry& entry) {
    QInputDialog dialog(this);
    dialog.setWindowTitle("Rename a Run");
    dialog.setLabelText("Name");
    dialog.setTextValue(QString::fromStdString(entry.name));
    dialog.resize(480, 0);
    if (dialog.exec() != QDialog::Accepted) return;
    if (const auto renamed = history_.rename(entry, dialog.textValue().toStdString()); !renamed)
        showError(this, renamed.error());
}

void HistoryView::askToDelete(const HistoryEntry& entry) {
    if (!confirm(this, formatText("Delete the run of {} for good?\n{}", timeOf(entry), entry.name), "Delete"))
        return;
    if (const auto removed = history_.remove(entry); !removed) showError(this, removed.error());
}

}  // namespace clscope::ui

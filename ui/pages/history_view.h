#pragma once

#include "ui/widgets/matrix_view.h"
#include "ui/widgets/parts.h"
#include "ui/workspace/history.h"

namespace clscope::ui {

/// The list of past runs, with what can be done to one.
class HistoryView : public QWidget {
public:
    using Act = std::function<void(const HistoryEntry&)>;
    HistoryView(History& history, const Act& compare, const Act& open);

    [[nodiscard]] const present::Table& table() const { return matrix_->tableModel().table(); }

private:
    void reload();
    void onChosen(const Act& act);
    void askForName(const HistoryEntry& entry);
    void askToDelete(const HistoryEntry& entry);

    History& history_;
    std::vector<HistoryEntry> entries_;
    MatrixView* matrix_ = new MatrixView;
    QWidget* buttons_ = new QWidget;
};

}  // namespace clscope::ui

#pragma once

#include <QStackedWidget>
#include <QTabBar>

#include "ui/pages/history_view.h"
#include "ui/pages/page.h"
#include "ui/pages/pair_view.h"

namespace clscope::ui {

/// What changed? Unlike the other pages it shows any of the open reports, and past runs.
class ComparePage : public Page {
public:
    ComparePage(History& history, QAction* whatChanged, const HistoryView::Act& open);

    void setSources(const Sources& sources, const std::shared_ptr<Source>& current);
    /// Holds a past run against the current report.
    void compareWithNow(const HistoryEntry& entry);

    [[nodiscard]] present::Cell title(const Report& report) const override;
    [[nodiscard]] present::Document document(const Report& report) const override;

protected:
    void fill(const Report& report) override;
    [[nodiscard]] QWidget* mainWidget() const override { return tabs_; }

private:
    [[nodiscard]] Sources others() const;
    void sortFleet();

    Sources sources_;
    std::shared_ptr<Source> current_;
    /// The reports last sorted, by their address and their date.
    std::optional<std::vector<std::pair<const Source*, std::string>>> sorted_;
    present::Cell fleetHeadline_;
    present::Document fleetDocument_;
    QTabBar* tabs_ = new QTabBar;
    PairView* pair_;
    DocumentView* fleet_ = new DocumentView;
    HistoryView* history_;
};

}  // namespace clscope::ui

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
    ComparePage(Workspace& workspace, const PageKind& kind);

protected:
    [[nodiscard]] present::Cell title(const Report& report) const override;
    [[nodiscard]] present::Document document(const Report& report) const override;
    [[nodiscard]] bool isLive() const override { return false; }
    void fill(const Report& report) override;
    [[nodiscard]] QWidget* mainWidget() const override { return tabs_; }

private:
    using Dated = std::vector<std::pair<std::shared_ptr<Source>, std::string>>;

    /// Holds a past run against the current report.
    void compareWithNow(const HistoryEntry& entry);
    void showWhatChanged();
    void noteSources();
    [[nodiscard]] Sources others() const;
    void sortFleet();

    std::size_t sourceCount_ = 1;
    /// The reports last sorted, and whether they identified their machines.
    std::optional<std::pair<Dated, bool>> sorted_;
    present::Cell fleetHeadline_;
    present::Document fleetDocument_;
    QTabBar* tabs_ = new QTabBar;
    PairView* pair_;
    DocumentView* fleet_ = new DocumentView;
    HistoryView* history_;
};

}  // namespace clscope::ui

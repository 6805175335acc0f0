#include "ui/pages/compare_page.h"

#include "core/analysis/compare/fleet.h"
#include "core/formats/privacy/privacy.h"
#include "core/present/comparison.h"

namespace clscope::ui {
namespace {

constexpr int pairTab = 0;
constexpr int fleetTab = 1;
constexpr std::size_t smallestFleet = 3;

}  // namespace

ComparePage::ComparePage(History& history, QAction* whatChanged, const HistoryView::Act& open)
    : Page("compare", "Compare"),
      pair_(new PairView(history)),
      history_(new HistoryView(history, std::bind_front(&ComparePage::compareWithNow, this), open)) {
    offer(whatChanged);
    for (const char* tab : {"Two reports", "Odd ones among many", "History"}) tabs_->addTab(tab);
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    tabs_->setAccessibleName("What to compare");
    fleet_->setContentsMargins(0, 0, small, 0);
    auto* stack = new QStackedWidget;
    for (QWidget* each : std::initializer_list<QWidget*>{pair_, scrolling(fleet_), history_})
        stack->addWidget(each);
    body()->addWidget(tabs_);
    body()->addWidget(stack, 1);
    connect(tabs_, &QTabBar::currentChanged, this, [this, stack](int tab) {
        stack->setCurrentIndex(tab);
        showReport({});
    });
    connect(pair_, &PairView::compared, this, [this] { retitle({}); });
}

void ComparePage::setSources(const Sources& sources, const std::shared_ptr<Source>& current) {
    // Several files opened at once are a cluster's.
    const bool many = sources.size() >= std::max<std::size_t>(sources_.size(), 1) + smallestFleet;
    if (sources != sources_) sorted_.reset();
    sources_ = sources;
    current_ = current;
    if (many) tabs_->setCurrentIndex(fleetTab);
}

void ComparePage::compareWithNow(const HistoryEntry& entry) {
    tabs_->setCurrentIndex(pairTab);
    pair_->setSources(sources_);
    pair_->choose(entry, current_);
}

/// This machine is no node of the cluster whose reports were opened on it.
Sources ComparePage::others() const {
    Sources nodes = sources_;
    std::erase_if(
        nodes, [](const auto& each) { return each->live && !(each->destination && each->report.complete); });
    return nodes;
}

void ComparePage::sortFleet() {
    const Sources nodes = others();
    std::vector<std::pair<const Source*, std::string>> marks;
    for (const auto& node : nodes) marks.emplace_back(node.get(), node->report.created);
    if (std::exchange(sorted_, marks) == marks) return;

    fleetHeadline_ = {"Which nodes are odd"};
    fleetDocument_ = {present::paragraph(
        "Open the reports of three or more machines. Those that are alike are grouped, and the odd ones are "
        "named: another driver, a missing GPU, a failed check, a slow card.",
        present::Tone::Muted)};
    if (nodes.size() >= smallestFleet) {
        compare::FleetSorter sorter;
        Strings names;
        for (const auto& node : nodes) {
            sorter.add(names.size(), analysis::anonymised(node->report));
            names.push_back(node->name);
        }
        const Fleet fleet = sorter.groups(names);
        fleetHeadline_ = present::headline(fleet);
        fleetDocument_ = present::changes(fleet);
    }
    fleet_->setDocument(fleetDocument_);
}

void ComparePage::fill(const Report& /*report*/) {
    if (tabs_->currentIndex() == pairTab) pair_->setSources(sources_);
    if (tabs_->currentIndex() == fleetTab) sortFleet();
}

present::Cell ComparePage::title(const Report& /*report*/) const {
    return std::array{pair_->headline(), fleetHeadline_, present::Cell{"Past runs"}}.at(
        tabs_->currentIndex());
}

present::Document ComparePage::document(const Report& /*report*/) const {
    return std::array{pair_->document(), fleetDocument_, present::Document{history_->table()}}.at(
        tabs_->currentIndex());
}

}  // namespace clscope::ui

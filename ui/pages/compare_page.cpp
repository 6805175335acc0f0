#include "ui/pages/compare_page.h"

#include "core/analysis/compare/fleet.h"
#include "core/present/comparison.h"
#include "ui/workspace/sharing.h"

namespace clscope::ui {
namespace {

constexpr int pairTab = 0;
constexpr int fleetTab = 1;
constexpr std::size_t smallestFleet = 3;

}  // namespace

ComparePage::ComparePage(Workspace& workspace, const PageKind& kind)
    : Page(workspace, kind),
      pair_(new PairView(workspace)),
      history_(new HistoryView(
          workspace.history(), std::bind_front(&ComparePage::compareWithNow, this),
          [&workspace](const HistoryEntry& entry) {
              workspace.tell(workspace.openPast(entry).map([&] { workspace.showPage("overview"); }));
          })) {
    offer(enabledWhile(command(Menu::View, "&What Did the Driver Update Change?", QKeySequence("Ctrl+D"),
                               [this] { showWhatChanged(); }),
                       workspace,
                       [&workspace] { return workspace.current()->live && workspace.report().enumerated; }));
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
        refresh();
    });
    connect(pair_, &PairView::compared, this, [this] { retitle({}); });
    connect(&workspace, &Workspace::sourcesChanged, this, &ComparePage::noteSources);
}

void ComparePage::noteSources() {
    // Several files opened at once are a cluster's.
    const std::size_t count = workspace().sources().size();
    if (count >= std::exchange(sourceCount_, count) + smallestFleet) tabs_->setCurrentIndex(fleetTab);
}

void ComparePage::compareWithNow(const HistoryEntry& entry) {
    tabs_->setCurrentIndex(pairTab);
    pair_->choose(entry);
}

void ComparePage::showWhatChanged() {
    comeForward();
    if (const auto before = workspace().history().beforeUpdate(workspace().report())) {
        compareWithNow(*before);
        return;
    }
    workspace().tell(
        failure("The history has no run of this machine under other drivers. Run the checks now; after the "
                "next update, this shows what it changed."));
}

/// This machine is no node of the cluster whose reports were opened on it.
Sources ComparePage::others() const {
    Sources nodes = workspace().sources();
    std::erase_if(
        nodes, [](const auto& each) { return each->live && !(each->destination && each->report.complete); });
    return nodes;
}

void ComparePage::sortFleet() {
    const Sources nodes = others();
    Dated marks;
    for (const auto& node : nodes) marks.emplace_back(node, node->report.created);
    const std::pair state{marks, workspace().identifies()};
    if (std::exchange(sorted_, state) == state) return;

    fleetHeadline_ = {"Which nodes are odd"};
    fleetDocument_ = {present::paragraph(
        "Open the reports of three or more machines. Those that are alike are grouped, and the odd ones are "
        "named: another driver, a missing GPU, a failed check, a slow card.",
        present::Tone::Muted)};
    if (nodes.size() >= smallestFleet) {
        const Sharing sharing(workspace());
        compare::FleetSorter sorter;
        Strings names;
        for (const auto& node : nodes) {
            sorter.add(names.size(), sharing.report(node->report));
            names.push_back(node->name);
        }
        const Fleet fleet = sorter.groups(names);
        fleetHeadline_ = present::headline(fleet);
        fleetDocument_ = present::changes(fleet);
    }
    fleet_->setDocument(fleetDocument_);
}

void ComparePage::fill(const Report& /*report*/) {
    if (tabs_->currentIndex() == pairTab) pair_->follow();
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

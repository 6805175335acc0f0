#include "ui/pages/pair_view.h"

#include <QGridLayout>

#include "core/analysis/compare/differences.h"
#include "core/analysis/devices/naming.h"
#include "core/files/inputs.h"
#include "core/present/comparison.h"
#include "core/present/overview.h"
#include "ui/workspace/sharing.h"

namespace clscope::ui {
namespace {

/// Leaves the choice alone while the items stay the same.
void setItems(QComboBox* box, const QStringList& items) {
    if (box->property("items").toStringList() == items) return;
    box->setProperty("items", items);
    box->clear();
    box->addItems(items);
}

}  // namespace

PairView::PairView(Workspace& workspace) : workspace_(workspace), entries_(workspace.history().entries()) {
    auto* grid = new QGridLayout;
    grid->setSpacing(medium);
    grid->setColumnStretch(1, 3);
    grid->setColumnStretch(2, 2);
    for (const std::size_t side : {0U, 1U}) {
        const Picker& picker = pickers_.at(side);
        const std::string name = side == 0 ? "Before" : "After";
        const auto line = static_cast<int>(side);
        grid->addWidget(fixedLabel({name, present::Tone::Muted}), line, 0, Qt::AlignVCenter);
        grid->addWidget(picker.report, line, 1);
        grid->addWidget(picker.device, line, 2);
        picker.report->setPlaceholderText("No other report");
        picker.report->setAccessibleName(shown(name + ": report"));
        picker.device->setAccessibleName(shown(name + ": device"));
        connect(picker.report, &QComboBox::activated, this, [this, side](int index) {
            userChose_ = true;
            pickers_.at(side).chosen = candidates_.at(index);
            compare();
        });
        connect(picker.device, &QComboBox::activated, this, [this, side] { pickDevice(side); });
    }
    view_->setContentsMargins(0, 0, small, 0);
    QBoxLayout* layout = column(this, medium + small);
    layout->addLayout(grid);
    layout->addWidget(scrolling(view_), 1);
    connect(&workspace.history(), &History::changed, this, [this] {
        const std::vector<HistoryEntry> before = std::exchange(entries_, workspace_.history().entries());
        // The folder's watcher tells again of what this window has just written.
        if (isVisible() && before != entries_) follow();
    });
}

void PairView::follow() {
    const std::size_t count = workspace_.sources().size();
    if (std::exchange(sourceCount_, count) != count) userChose_ = false;
    listCandidates();
    if (!userChose_ || !pickers_[0].chosen || !pickers_[1].chosen) chooseByDefault();
    compare();
}

void PairView::choose(const HistoryEntry& before) {
    sourceCount_ = workspace_.sources().size();
    userChose_ = true;
    pickers_[0].chosen = Candidate{.path = before.path};
    pickers_[1].chosen = Candidate{.source = workspace_.current()};
    for (const Picker& picker : pickers_) picker.device->setCurrentIndex(0);
    follow();
}

void PairView::listCandidates() {
    candidates_.clear();
    for (const auto& source : workspace_.sources()) {
        if (source->filled()) candidates_.push_back({.name = source->name, .source = source});
    }
    for (const HistoryEntry& entry : entries_)
        candidates_.push_back({.name = timeOf(entry) + " · " + entry.name, .path = entry.path});
    QStringList names;
    for (const Candidate& each : candidates_) names << shown(each.name);
    for (Picker& picker : pickers_) {
        setItems(picker.report, names);
        const auto still = std::ranges::find_if(candidates_, [&](const Candidate& each) {
            return picker.chosen && each.isSameAs(*picker.chosen);
        });
        picker.chosen = still == candidates_.end() ? std::nullopt : std::optional(*still);
    }
}

/// The two that were opened last; or else the open one and the run before it.
void PairView::chooseByDefault() {
    const auto open = static_cast<std::size_t>(
        std::ranges::count_if(candidates_, [](const Candidate& each) { return each.source != nullptr; }));
    auto& [before, after] = pickers_;
    before.chosen = after.chosen = std::nullopt;
    if (open == 0) return;
    after.chosen = candidates_[open - 1];
    const auto earlier = std::ranges::find_if(candidates_, [&](const Candidate& each) {
        return !each.source && each.path != after.chosen->source->path;
    });
    if (earlier != candidates_.end()) before.chosen = *earlier;
    if (open > 1) before.chosen = candidates_[open - 2];
}

void PairView::pickDevice(std::size_t side) {
    const int index = pickers_.at(side).device->currentIndex();
    QComboBox* other = pickers_.at(1 - side).device;
    if (index == 0 || other->currentIndex() == 0) other->setCurrentIndex(std::min(index, other->count() - 1));
    compare();
}

Result<Report> PairView::reportOf(Picker& picker) {
    if (picker.chosen->source) return picker.chosen->source->report;
    if (std::exchange(picker.readFrom, picker.chosen->path) != picker.chosen->path)
        picker.read = files::openReport(picker.readFrom);
    return picker.read;
}

void PairView::compare() {
    for (const Picker& picker : pickers_) {
        const auto place = std::ranges::find(candidates_, picker.chosen) - candidates_.begin();
        picker.report->setCurrentIndex(picker.chosen ? static_cast<int>(place) : -1);
        picker.device->setEnabled(pickers_[0].chosen && pickers_[1].chosen);
    }
    if (!pickers_[0].chosen || !pickers_[1].chosen) {
        display(
            {"There is nothing to compare with yet"},
            {present::paragraph("Open a second report, or paste a listing such as clinfo's. Runs are kept "
                                "too, so that after a driver update you can see what it changed.",
                                present::Tone::Muted)});
        return;
    }
    std::array<Report, 2> reports;
    std::array<std::optional<std::size_t>, 2> devices;
    for (const std::size_t side : {0U, 1U}) {
        Picker& picker = pickers_.at(side);
        auto report = reportOf(picker);
        if (!report) {
            display({"That run cannot be read", present::Tone::Bad}, {present::paragraph(report.error())});
            return;
        }
        QStringList names{"All devices, paired by identity"};
        for (const std::string& label : analysis::deviceLabels(*report)) names << shown(label);
        setItems(picker.device, names);
        if (const int index = picker.device->currentIndex(); index > 0) devices.at(side) = index - 1;
        reports.at(side) = std::move(*report);
    }
    std::vector<DevicePair> pairs{{.devices = devices, .by = PairedBy::User}};
    if (!devices[0] || !devices[1]) {
        for (const Picker& picker : pickers_) picker.device->setCurrentIndex(0);
        pairs = compare::pairDevices(reports[0], reports[1]);
    }
    const Sharing sharing(workspace_);
    for (Report& each : reports) each = sharing.report(std::move(each));
    const Comparison comparison = compare::compareReports(reports[0], reports[1], pairs);
    present::Document document =
        present::changes(comparison, {{{pickers_[0].chosen->name, present::provenance(reports[0])},
                                       {pickers_[1].chosen->name, present::provenance(reports[1])}}});
    if (pairs.size() > std::max(reports[0].devices.size(), reports[1].devices.size()))
        document.emplace_back(present::paragraph("To hold any device against any other, choose them above."));
    display(present::headline(comparison), std::move(document));
}

void PairView::display(present::Cell headline, present::Document document) {
    headline_ = std::move(headline);
    document_ = std::move(document);
    // The boxes above already say what is compared, so the details of that go last.
    present::Document visible = document_;
    if (std::holds_alternative<present::Facts>(visible.front())) {
        visible.emplace_back(present::Heading{"The two reports"});
        std::ranges::rotate(visible, visible.begin() + 1);
    }
    view_->setDocument(visible);
    emit compared();
}

}  // namespace clscope::ui

#include "ui/pages/checks_page.h"

#include <QSplitter>

#include "core/present/cells.h"
#include "core/present/checks.h"

namespace clscope::ui {

ChecksPage::ChecksPage(QAction* run, QAction* saveBugReport) : Page("checks", "Checks") {
    offer(saveBugReport);
    offer(run);
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(matrix_);
    splitter->addWidget(detailArea_);
    splitter->setSizes({1000, 1000});
    detail_->setContentsMargins(0, 0, small, 0);
    detailArea_->setAccessibleName("Details of the selected check");
    body()->addWidget(splitter, 1);
    connect(matrix_, &MatrixView::currentCellChanged, this, &ChecksPage::showDetail);
}

void ChecksPage::select(std::size_t device, const std::string& check) {
    const TableModel& model = matrix_->tableModel();
    for (int line = 0; line < model.rowCount({}); ++line) {
        if (model.rowAt(line) && model.rowAt(line)->key == check)
            matrix_->setCurrentIndex(model.index(line, static_cast<int>(device) + 1));
    }
    matrix_->setFocus();
}

std::optional<std::size_t> ChecksPage::selectedIn(const Report& report) const {
    const QModelIndex current = matrix_->currentIndex();
    const auto place = static_cast<std::size_t>(std::max(current.column(), 1) - 1);
    if (!matrix_->tableModel().rowAt(current.row()) || place >= report_.devices.size()) return std::nullopt;
    const Device& selected = report_.devices[place];
    const auto same = std::ranges::find_if(report.devices, [&](const Device& each) {
        return each.listIndex == selected.listIndex &&
               report.platformOf(each).origin == report_.platformOf(selected).origin;
    });
    if (same == report.devices.end()) return std::nullopt;
    return same - report.devices.begin();
}

present::Document ChecksPage::detail(const Report& report) const {
    const auto device = selectedIn(report);
    if (!device) return {};
    const present::Row* chosen = matrix_->tableModel().rowAt(matrix_->currentIndex().row());
    const CheckResult* check = report.devices[*device].check(chosen->key);
    present::Document blocks{present::Heading{
        formatText("{} on {}: {}", chosen->label, present::deviceColumns(report)[*device].label,
                   check ? present::verdictCell(check->verdict).text : "not run")}};
    appendAll(blocks, present::checkDetail(check ? *check : CheckResult{.id = chosen->key}));
    return blocks;
}

present::Document ChecksPage::document(const Report& report) const {
    present::Document blocks{present::checkTable(report, true)};
    appendAll(blocks, detail(report));
    return blocks;
}

void ChecksPage::fill(const Report& report) {
    report_ = report;
    matrix_->setTable(present::checkTable(report, true));
    showDetail();
}

void ChecksPage::showDetail() {
    const present::Document blocks = detail(report_);
    const bool opening = detailArea_->isHidden() && !blocks.empty();
    detail_->setDocument(blocks);
    detailArea_->setVisible(!blocks.empty());
    // The matrix is about to lose half of its height.
    if (opening)
        QMetaObject::invokeMethod(
            this, [this] { matrix_->scrollTo(matrix_->currentIndex()); }, Qt::QueuedConnection);
}

}  // namespace clscope::ui

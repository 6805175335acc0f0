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

present::Document ChecksPage::detail(const Report& report) const {
    const QModelIndex current = matrix_->currentIndex();
    const present::Row* chosen = matrix_->tableModel().rowAt(current.row());
    const auto device = static_cast<std::size_t>(std::max(current.column(), 1) - 1);
    if (!chosen || device >= report.devices.size()) return {};
    const CheckResult* check = report.devices[device].check(chosen->key);
    present::Document blocks{present::Heading{formatText("{} on {}: {}", chosen->label,
                                                         present::deviceColumns(report)[device].label,
                                                         chosen->cells[device].text)}};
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

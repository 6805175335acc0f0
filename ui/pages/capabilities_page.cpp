#include "ui/pages/capabilities_page.h"

#include "core/base/foreign_text.h"
#include "core/present/capabilities.h"

namespace clscope::ui {
namespace {

constexpr std::array matrices{
    std::pair{"Properties", &present::propertyTable}, std::pair{"Extensions", &present::extensionTable},
    std::pair{"C features", &present::featureTable}, std::pair{"Image formats", &present::formatTable}};

}  // namespace

CapabilitiesPage::CapabilitiesPage(Workspace& workspace, const PageKind& kind) : Page(workspace, kind) {
    command(Menu::View, "&Find a Property", QKeySequence::Find, [this] {
        comeForward();
        search_->setFocus();
        search_->selectAll();
    });
    for (const auto& [tab, make] : matrices) tabs_->addTab(tab);
    tabs_->setDrawBase(false);
    tabs_->setUsesScrollButtons(false);
    tabs_->setAccessibleName("Matrix");
    search_->setPlaceholderText("Search by label or CL_ name");
    search_->setAccessibleName("Search");
    search_->setClearButtonEnabled(true);
    explanation_->setFixedHeight(3 * fontMetrics().lineSpacing());

    QBoxLayout* controls = row(nullptr, large);
    controls->addWidget(tabs_);
    controls->addWidget(search_, 1);
    controls->addWidget(differences_);
    body()->addLayout(controls);
    body()->addWidget(matrix_, 1);
    body()->addWidget(explanation_);

    connect(tabs_, &QTabBar::currentChanged, this, &CapabilitiesPage::refilter);
    connect(search_, &QLineEdit::textChanged, this, &CapabilitiesPage::refilter);
    connect(differences_, &QCheckBox::toggled, this, &CapabilitiesPage::refilter);
    connect(matrix_, &MatrixView::currentCellChanged, this, &CapabilitiesPage::explainRow);
}

present::Table CapabilitiesPage::table(const Report& report) const {
    return filtered(matrices.at(tabs_->currentIndex()).second(report), search_->text().toStdString(),
                    differences_->isChecked() && report.devices.size() > 1);
}

present::Document CapabilitiesPage::document(const Report& report) const {
    return {table(report)};
}

void CapabilitiesPage::fill(const Report& report) {
    report_ = report;
    differences_->setEnabled(report.devices.size() > 1);
    refilter();
}

void CapabilitiesPage::refilter() {
    matrix_->setTable(table(report_));
    explainRow();
}

void CapabilitiesPage::explainRow() {
    const QModelIndex current = matrix_->currentIndex();
    const present::Row* chosen = matrix_->tableModel().rowAt(current.row());
    if (!chosen) {
        const bool empty = matrix_->tableModel().table().rows.empty();
        const char* nothing = report_.devices.empty() ? "There is no device to show." : "No row matches.";
        setLabel(explanation_,
                 {empty ? nothing : "Select a row to see why it matters.", present::Tone::Muted});
        return;
    }
    const present::Cell& cell = chosen->cells.at(std::max(current.column(), 1) - 1);
    setLabel(explanation_,
             {formatText("{}: {}\n{}{}", chosen->key, chosen->explanation, shortened(cell.text, 300),
                         cell.tip.empty() ? "" : " (" + cell.tip + ")")});
}

}  // namespace clscope::ui

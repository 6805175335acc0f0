#include "ui/shell/sidebar.h"

#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace clscope::ui {
namespace {

constexpr int errorsRole = Qt::UserRole;

class ErrorBadges : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        if (index.data(errorsRole).toInt() == 0) return;
        const QString count = index.data(errorsRole).toString();
        const int height = option.fontMetrics.height() + small;
        QRect badge(0, 0, std::max(height, option.fontMetrics.horizontalAdvance(count) + medium + small),
                    height);
        badge.moveCenter(option.rect.center());
        badge.moveRight(option.rect.right() - medium);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        painter->setBrush(colours().bad);
        painter->drawRoundedRect(badge, height / 2.0, height / 2.0);
        painter->setPen(colours().panel);
        painter->drawText(badge, Qt::AlignCenter, count);
        painter->restore();
    }
};

}  // namespace

Sidebar::Sidebar(Workspace& workspace, std::vector<Page*> pages, QAction* closeSource,
                 const QList<QAction*>& openers)
    : workspace_(workspace), pages_(std::move(pages)) {
    setObjectName("sidebar");
    setFixedWidth(fontMetrics().horizontalAdvance("Explore over SSH…") + (2 * margin));
    createPageList();
    createSourceList();
    sourceList_->addAction(closeSource);

    QBoxLayout* layout = column(this, small);
    layout->setContentsMargins(medium, medium, medium, medium);
    QLabel* heading = fixedLabel({"Showing", present::Tone::Muted});
    heading->setContentsMargins(medium + small, large, 0, 0);
    layout->addWidget(pageList_);
    layout->addWidget(heading);
    layout->addWidget(sourceList_, 1);
    for (QAction* each : openers) layout->addWidget(buttonFor(each));
}

void Sidebar::createPageList() {
    for (const Page* each : pages_)
        (new QListWidgetItem(each->kind().name, pageList_))
            ->setSizeHint({0, fontMetrics().height() + large + small});
    pageList_->setItemDelegate(new ErrorBadges(this));
    pageList_->setAccessibleName("Pages");
    pageList_->setFixedHeight((pageList_->count() * pageList_->sizeHintForRow(0)) + small);
    connect(pageList_, &QListWidget::currentRowChanged, this,
            [this](int line) { workspace_.showPage(pages_.at(std::max(line, 0))->kind().id); });
    connect(&workspace_, &Workspace::pageChanged, this, [this] {
        for (int line = 0; line < pageList_->count(); ++line) {
            if (pages_[line]->kind().id == workspace_.page()) pageList_->setCurrentRow(line);
        }
    });
    connect(&workspace_, &Workspace::reportChanged, this, &Sidebar::countErrors);
    connect(&workspace_, &Workspace::resultsArrived, this, &Sidebar::countErrors);
}

void Sidebar::createSourceList() {
    sourceList_->setModel(&sources_);
    sourceList_->setAccessibleName("Open reports");
    sourceList_->setTextElideMode(Qt::ElideMiddle);
    sourceList_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    sourceList_->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(sourceList_->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this](const QModelIndex& current) {
                if (!following_ && current.isValid()) workspace_.choose(sources_.sources().at(current.row()));
            });
    connect(&workspace_, &Workspace::sourcesChanged, this, &Sidebar::showSources);
    showSources();
}

void Sidebar::countErrors() {
    const std::vector<Finding> findings = workspace_.narrowed(workspace_.report()).findings;
    for (int line = 0; line < pageList_->count(); ++line) {
        const Page& page = *pages_[line];
        const auto count = std::ranges::count_if(findings, [&](const Finding& each) {
            return each.severity == Severity::Error && page.answersFor(each);
        });
        QListWidgetItem* item = pageList_->item(line);
        item->setData(errorsRole, static_cast<int>(count));
        for (const auto role : {Qt::ToolTipRole, Qt::AccessibleDescriptionRole})
            item->setData(role, count > 0 ? shown(counted(count, "error")) : "");
    }
}

void Sidebar::showSources() {
    const QScopedValueRollback quiet(following_, true);
    const Sources& all = workspace_.sources();
    sources_.setSources(all);
    sourceList_->setCurrentIndex(
        sources_.index(static_cast<int>(std::ranges::find(all, workspace_.current()) - all.begin())));
}

}  // namespace clscope::ui

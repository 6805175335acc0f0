#include "ui/models/source_model.h"

#include <QGuiApplication>

#include "ui/models/look.h"

namespace clscope::ui {

void SourceModel::setSources(const Sources& sources) {
    for (int line = rowCount({}) - 1; line >= 0; --line) {
        if (includes(sources, sources_[line])) continue;
        beginRemoveRows({}, line, line);
        sources_.erase(sources_.begin() + line);
        endRemoveRows();
    }
    if (sources.size() == sources_.size()) return;
    beginInsertRows({}, rowCount({}), static_cast<int>(sources.size()) - 1);
    sources_ = sources;
    endInsertRows();
}

int SourceModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(sources_.size());
}

QVariant SourceModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const std::string& name = sources_.at(index.row())->name;
    switch (role) {
    case Qt::DisplayRole: return shown(name);
    case Qt::ToolTipRole: return tooltip(name);
    case Qt::SizeHintRole: return QSize(0, QFontMetrics(QGuiApplication::font()).height() + medium + small);
    default: return {};
    }
}

}  // namespace clscope::ui

#include "ui/models/table_model.h"

#include <QFont>

#include "ui/models/look.h"

namespace clscope::ui {
namespace {

QVariant headingData(const std::string& text, int role) {
    QFont font;
    font.setWeight(QFont::DemiBold);
    switch (role) {
    case Qt::DisplayRole: return shown(text);
    case Qt::FontRole: return font;
    case Qt::BackgroundRole: return colours().sunken;
    default: return {};
    }
}

}  // namespace

void TableModel::setTable(present::Table table) {
    if (table == table_) return;
    if (table.columns == table_.columns &&
        std::ranges::equal(table.rows, table_.rows, {}, &present::Row::label, &present::Row::label) &&
        std::ranges::equal(table.rows, table_.rows, {}, &present::Row::group, &present::Row::group) &&
        !lines_.empty()) {
        table_ = std::move(table);
        emit dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
        return;
    }
    beginResetModel();
    table_ = std::move(table);
    lines_.clear();
    for (std::size_t row = 0; row < table_.rows.size(); ++row) {
        const std::string& group = table_.rows[row].group;
        if (!group.empty() && (row == 0 || group != table_.rows[row - 1].group))
            lines_.push_back({.row = row, .isHeading = true});
        lines_.push_back({.row = row});
    }
    endResetModel();
}

const present::Row* TableModel::rowAt(int row) const {
    return row < 0 || row >= rowCount({}) || lines_[row].isHeading ? nullptr : &table_.rows[lines_[row].row];
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(lines_.size());
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_.columns.size()) + 1;
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const Line line = lines_.at(index.row());
    const present::Row& row = table_.rows[line.row];
    if (line.isHeading) return headingData(index.column() == 0 ? row.group : "", role);
    const present::Cell cell =
        index.column() == 0 ? present::Cell{.text = row.label, .tip = row.key == row.label ? "" : row.key}
                            : row.cells.at(index.column() - 1);
    switch (role) {
    case Qt::DisplayRole: return shown(cell.marked()).replace('\n', ' ');
    case Qt::ToolTipRole: return tooltip(cell.text + "\n" + cell.tip);
    case Qt::ForegroundRole: return toneColour(cell.tone);
    default: return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount({})) return {};
    const present::Column column =
        section == 0 ? present::Column{table_.corner} : table_.columns[section - 1];
    if (role == Qt::DisplayRole) return shown(column.label);
    if (role == Qt::ToolTipRole) return tooltip(column.label);
    if (role == Qt::DecorationRole && column.colour) return deviceDot(column, large);
    return {};
}

present::Table filtered(present::Table table, std::string_view search, bool differencesOnly) {
    const auto holds = [&](const std::string& text) { return containsIgnoringCase(text, trimmed(search)); };
    std::erase_if(table.rows, [&](const present::Row& row) {
        return (differencesOnly && !row.differs()) ||
               !(holds(row.label) || holds(row.key) ||
                 std::ranges::any_of(row.cells, holds, &present::Cell::text));
    });
    return table;
}

}  // namespace clscope::ui

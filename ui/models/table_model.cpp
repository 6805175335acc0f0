#include "ui/models/table_model.h"

#include <QFont>

#include "core/present/cells.h"
#include "ui/models/look.h"

namespace clscope::ui {
namespace {

QColor heatColour(const present::Cell& cell) {
    QColor colour = colours().accent;
    colour.setAlphaF(static_cast<float>(present::shadeOf(cell)));
    return colour;
}

QVariant headingData(const std::string& text, int role) {
    QFont font;
    font.setWeight(QFont::DemiBold);
    switch (role) {
    case Qt::DisplayRole: return shown(text);
    case Qt::FontRole: return font;
    case Qt::ForegroundRole: return colours().text;
    case Qt::BackgroundRole: return colours().sunken;
    default: return {};
    }
}

}  // namespace

void TableModel::setTable(present::Table table) {
    if (table == table_) return;
    std::vector<Line> wanted;
    for (const present::Row& row : table.rows) {
        if (!row.group.empty() && (wanted.empty() || row.group != wanted.back().row.group))
            wanted.push_back({.row = {.group = row.group}, .isHeading = true});
        wanted.push_back({.row = row});
    }
    if (table.columns != table_.columns || table.corner != table_.corner) {
        beginResetModel();
        table_ = std::move(table);
        lines_ = std::move(wanted);
        endResetModel();
        return;
    }
    table_ = std::move(table);
    int place = 0;
    for (Line& line : wanted) putLine(place++, std::move(line));
    removeLines(place, rowCount({}));
}

/// Those before `place` are already as they should be.
void TableModel::putLine(int place, Line line) {
    const auto same = std::find_if(lines_.begin() + place, lines_.end(), [&](const Line& old) {
        return old.isHeading == line.isHeading && old.row.key == line.row.key &&
               old.row.label == line.row.label && old.row.group == line.row.group;
    });
    if (same == lines_.end()) {
        beginInsertRows({}, place, place);
        lines_.insert(lines_.begin() + place, std::move(line));
        endInsertRows();
        return;
    }
    removeLines(place, static_cast<int>(same - lines_.begin()));
    if (lines_[place].row == line.row) return;
    lines_[place] = std::move(line);
    emit dataChanged(index(place, 0), index(place, columnCount({}) - 1));
}

void TableModel::removeLines(int from, int to) {
    if (from == to) return;
    beginRemoveRows({}, from, to - 1);
    lines_.erase(lines_.begin() + from, lines_.begin() + to);
    endRemoveRows();
}

const present::Row* TableModel::rowAt(int row) const {
    return row < 0 || row >= rowCount({}) || lines_[row].isHeading ? nullptr : &lines_[row].row;
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(lines_.size());
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_.columns.size()) + 1;
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const Line& line = lines_.at(index.row());
    const present::Row& row = line.row;
    if (line.isHeading) return headingData(index.column() == 0 ? row.group : "", role);
    const present::Cell cell =
        index.column() == 0 ? present::Cell{.text = row.label, .tip = row.key == row.label ? "" : row.key}
                            : row.cells.at(index.column() - 1);
    switch (role) {
    case Qt::DisplayRole: return shown(cell.marked()).replace('\n', ' ');
    case Qt::ToolTipRole: return tooltip(cell.text + "\n" + cell.tip);
    case Qt::ForegroundRole: return toneColour(cell.tone);
    case Qt::BackgroundRole: return cell.heat > 0 ? heatColour(cell) : QVariant();
    default: return {};
    }
}

/// The cursor passes over headings.
Qt::ItemFlags TableModel::flags(const QModelIndex& index) const {
    return rowAt(index.row()) ? QAbstractTableModel::flags(index) : Qt::NoItemFlags;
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

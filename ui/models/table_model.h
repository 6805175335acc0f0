#pragma once

#include <QAbstractTableModel>

#include "core/present/document.h"

namespace clscope::ui {

/// A present::Table with its labels in column 0, and a row for the heading of each group.
class TableModel : public QAbstractTableModel {
public:
    /// While the columns stay, only the rows that differ are inserted, removed or changed.
    void setTable(present::Table table);
    [[nodiscard]] const present::Table& table() const { return table_; }
    /// Null for a group's heading.
    [[nodiscard]] const present::Row* rowAt(int row) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Line {
        /// Of a heading, only the group.
        present::Row row;
        bool isHeading = false;
    };

    void putLine(int place, Line line);
    void removeLines(int from, int to);

    present::Table table_;
    std::vector<Line> lines_;
};

/// The rows whose label, CL_ name or values hold `search`, and if asked, only those whose cells differ.
present::Table filtered(present::Table table, std::string_view search, bool differencesOnly);

}  // namespace clscope::ui

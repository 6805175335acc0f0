#pragma once

#include <QAbstractTableModel>

#include "core/present/document.h"

namespace clscope::ui {

/// A present::Table with its labels in column 0, and a row for the heading of each group.
class TableModel : public QAbstractTableModel {
public:
    /// Keeps the selection and the scroll position when only cells have changed.
    void setTable(present::Table table);
    [[nodiscard]] const present::Table& table() const { return table_; }
    /// Null for a group's heading.
    [[nodiscard]] const present::Row* rowAt(int row) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Line {
        std::size_t row = 0;
        bool isHeading = false;
    };

    present::Table table_;
    std::vector<Line> lines_;
};

/// The rows whose label, CL_ name or values hold `search`, and if asked, only those whose cells differ.
present::Table filtered(present::Table table, std::string_view search, bool differencesOnly);

}  // namespace clscope::ui

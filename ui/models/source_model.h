#pragma once

#include <QAbstractListModel>

#include "ui/workspace/source.h"

namespace clscope::ui {

/// The names of the open reports.
class SourceModel : public QAbstractListModel {
public:
    /// Those that stay are in the same order, and new ones come last.
    void setSources(const Sources& sources);
    [[nodiscard]] const Sources& sources() const { return sources_; }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    Sources sources_;
};

}  // namespace clscope::ui

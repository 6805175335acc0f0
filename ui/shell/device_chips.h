#pragma once

#include <QScrollArea>
#include <set>

#include "ui/widgets/parts.h"

namespace clscope::ui {

/// A toggle for each device. One that is off is left out of every page, run and export.
class DeviceChips : public QScrollArea {
    Q_OBJECT

public:
    DeviceChips();

    void setDevices(const std::vector<present::Column>& devices);
    /// Indexes into the devices last set.
    [[nodiscard]] std::vector<std::size_t> chosen() const;
    [[nodiscard]] bool allChosen() const { return off_.empty(); }

signals:
    void choiceChanged();

private:
    QBoxLayout* layout_;
    std::vector<present::Column> devices_;
    std::set<std::size_t> off_;
};

}  // namespace clscope::ui

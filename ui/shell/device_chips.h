#pragma once

#include <QMenu>

#include "ui/widgets/parts.h"

namespace clscope::ui {

/// A toggle for each device. One that is off is left out of every page, run and export. Those for which
/// there is no room are in a menu.
class DeviceChips : public QWidget {
    Q_OBJECT

public:
    DeviceChips();

    void setDevices(const std::vector<present::Column>& devices);
    /// Indexes into the devices last set.
    [[nodiscard]] std::vector<std::size_t> chosen() const;
    [[nodiscard]] bool allChosen() const { return chosen().size() == devices_.size(); }

signals:
    void choiceChanged();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void addChip(const present::Column& device);
    void fit();

    std::vector<present::Column> devices_;
    QBoxLayout* layout_;
    std::vector<QPushButton*> chips_;
    QPushButton* more_ = new QPushButton;
    QMenu* menu_ = new QMenu(this);
};

}  // namespace clscope::ui

#include "ui/shell/device_chips.h"

namespace clscope::ui {

DeviceChips::DeviceChips() : layout_(row(new QWidget, small + 2)) {
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFixedHeight(fontMetrics().height() + margin + small);
    setWidget(layout_->parentWidget());
}

void DeviceChips::setDevices(const std::vector<present::Column>& devices) {
    constexpr int widestName = 170;
    if (devices == devices_) return;
    devices_ = devices;
    off_.clear();
    clear(layout_);
    for (std::size_t index = 0; index < devices.size(); ++index) {
        const QString name = shown(devices[index].label);
        auto* chip = new QPushButton(
            deviceDot(devices[index]),
            " " + fontMetrics().elidedText(name, Qt::ElideMiddle, widestName).replace("&", "&&"));
        chip->setObjectName("chip");
        chip->setIconSize({10, 10});
        chip->setAccessibleName(name);
        chip->setToolTip(tooltip(devices[index].label + "\nClick to leave it out, or to bring it back."));
        chip->setCheckable(true);
        chip->setChecked(true);
        connect(chip, &QPushButton::clicked, this, [this, chip, index](bool on) {
            // With none left, every page would say that there is no device.
            if (!on && off_.size() + 1 == devices_.size()) chip->setChecked(true);
            off_.erase(index);
            if (!chip->isChecked()) off_.insert(index);
            emit choiceChanged();
        });
        layout_->addWidget(chip);
    }
    layout_->addStretch();
}

std::vector<std::size_t> DeviceChips::chosen() const {
    std::vector<std::size_t> indexes;
    for (std::size_t index = 0; index < devices_.size(); ++index) {
        if (!off_.contains(index)) indexes.push_back(index);
    }
    return indexes;
}

}  // namespace clscope::ui

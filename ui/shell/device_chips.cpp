#include "ui/shell/device_chips.h"

#include "ui/widgets/theme.h"

namespace clscope::ui {
namespace {

constexpr int widestName = 170;
constexpr int chipSpacing = small + 2;

}  // namespace

DeviceChips::DeviceChips() : layout_(row(nullptr, chipSpacing)) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QBoxLayout* whole = row(this, chipSpacing);
    whole->addLayout(layout_);
    whole->addWidget(more_);
    whole->addStretch();
    more_->setObjectName("more");
    more_->setAccessibleName("More devices");
    more_->setMenu(menu_);
    more_->hide();
    onThemeChange(this, [this] {
        for (std::size_t index = 0; index < chips_.size(); ++index)
            chips_[index]->setIcon(deviceDot(devices_[index]));
    });
}

void DeviceChips::setDevices(const std::vector<present::Column>& devices) {
    if (devices == devices_) return;
    devices_ = devices;
    chips_.clear();
    menu_->clear();
    clear(layout_);
    for (const present::Column& device : devices) addChip(device);
    fit();
}

void DeviceChips::addChip(const present::Column& device) {
    const QString name = shown(device.label);
    auto* chip = new QPushButton(deviceDot(device),
                                 " " + elidedName(fontMetrics(), name, widestName).replace("&", "&&"));
    chip->setObjectName("chip");
    chip->setIconSize({10, 10});
    chip->setAccessibleName(name);
    chip->setToolTip(tooltip(device.label + "\nClick to leave it out, or to bring it back."));
    chip->setCheckable(true);
    chip->setChecked(true);
    QAction* item = menu_->addAction(QString(name).replace("&", "&&"));
    item->setCheckable(true);
    item->setChecked(true);
    connect(item, &QAction::triggered, chip, &QPushButton::click);
    connect(chip, &QPushButton::clicked, item, [this, chip, item] {
        // With none left, every page would say that there is no device.
        if (chosen().empty()) chip->setChecked(true);
        item->setChecked(chip->isChecked());
        emit choiceChanged();
    });
    layout_->addWidget(chip);
    chips_.push_back(chip);
}

void DeviceChips::fit() {
    int room = width();
    std::size_t hidden = 0;
    for (std::size_t index = 0; index < chips_.size(); ++index) {
        room -= chips_[index]->sizeHint().width() + chipSpacing;
        const bool last = index + 1 == chips_.size();
        const bool fits =
            hidden == 0 && room >= (last ? 0 : fontMetrics().horizontalAdvance("+99 ▾") + margin);
        chips_[index]->setVisible(fits);
        menu_->actions().at(static_cast<qsizetype>(index))->setVisible(!fits);
        hidden += fits ? 0 : 1;
    }
    more_->setText(QString("+%1 ▾").arg(hidden));
    more_->setVisible(hidden > 0);
}

void DeviceChips::resizeEvent(QResizeEvent* /*event*/) {
    fit();
}

std::vector<std::size_t> DeviceChips::chosen() const {
    std::vector<std::size_t> indexes;
    for (std::size_t index = 0; index < chips_.size(); ++index) {
        if (chips_[index]->isChecked()) indexes.push_back(index);
    }
    return indexes;
}

}  // namespace clscope::ui

#include "ui/shell/device_chips.h"

#include "core/present/cells.h"
#include "ui/widgets/theme.h"

namespace clscope::ui {
namespace {

constexpr int widestName = 170;
constexpr int chipSpacing = small + 2;

}  // namespace

DeviceChips::DeviceChips(Workspace& workspace) : workspace_(workspace), layout_(row(nullptr, chipSpacing)) {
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
    connect(&workspace, &Workspace::reportChanged, this, &DeviceChips::follow);
    connect(&workspace, &Workspace::resultsArrived, this, &DeviceChips::follow);
}

void DeviceChips::follow() {
    if (auto devices = present::deviceColumns(workspace_.report()); devices != devices_) {
        devices_ = std::move(devices);
        chips_.clear();
        menu_->clear();
        clear(layout_);
        for (std::size_t index = 0; index < devices_.size(); ++index) addChip(index);
        fit();
    }
    for (std::size_t index = 0; index < chips_.size(); ++index) {
        const bool on = !workspace_.current()->leftOut.contains(index);
        chips_[index]->setChecked(on);
        menu_->actions().at(static_cast<qsizetype>(index))->setChecked(on);
    }
}

void DeviceChips::addChip(std::size_t index) {
    const present::Column& device = devices_[index];
    const QString name = shown(device.label);
    auto* chip = new QPushButton(deviceDot(device),
                                 " " + elidedName(fontMetrics(), name, widestName).replace("&", "&&"));
    chip->setObjectName("chip");
    chip->setIconSize({10, 10});
    chip->setAccessibleName(name);
    chip->setToolTip(tooltip(device.label + "\nClick to leave it out, or to bring it back."));
    chip->setCheckable(true);
    QAction* item = menu_->addAction(QString(name).replace("&", "&&"));
    item->setCheckable(true);
    const auto toggle = [this, index] { workspace_.toggleDevice(index); };
    connect(item, &QAction::triggered, this, toggle);
    connect(chip, &QPushButton::clicked, this, toggle);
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

}  // namespace clscope::ui

#include "ui/dialogs/bundle_dialog.h"

#include <QDialogButtonBox>

#include "core/base/foreign_text.h"
#include "core/base/units.h"
#include "ui/dialogs/dialogs.h"

namespace clscope::ui {

BundleDialog::BundleDialog(QWidget* parent, const std::vector<present::Column>& devices,
                           std::optional<std::size_t> device, bool identifies, Gather gather)
    : QDialog(parent), gather_(std::move(gather)) {
    QBoxLayout* layout = layOut(*this, "Save a Bug Report");
    layout->addWidget(label(
        {formatText("The zip file will hold these files. {} Nothing is sent anywhere.",
                    identifies ? "They include your user name, host name and device UUIDs."
                               : "Your user name, home folder, host name and device UUIDs are left out.")}));
    about_->setAccessibleName("What the report is about");
    about_->addItem("About all devices");
    for (const present::Column& each : devices) about_->addItem(shown("About " + each.label));
    if (device && devices.size() > 1) about_->setCurrentIndex(static_cast<int>(*device) + 1);
    list_->setAccessibleName("Files");
    list_->setTextElideMode(Qt::ElideMiddle);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    text_->setAccessibleName("Contents of the selected file");
    text_->setReadOnly(true);
    text_->setFont(fontFor(Type::Code));
    pictureArea_->setAccessibleName("The screenshot");

    QBoxLayout* left = column(nullptr, medium);
    left->addWidget(about_);
    left->addWidget(list_, 1);
    QBoxLayout* middle = row(nullptr, medium);
    middle->addLayout(left, 2);
    middle->addWidget(text_, 3);
    middle->addWidget(pictureArea_, 3);
    layout->addLayout(middle, 1);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    layout->addWidget(buttons);
    about_->setVisible(devices.size() > 1);

    connect(about_, &QComboBox::currentIndexChanged, this, &BundleDialog::listFiles);
    connect(list_, &QListWidget::currentRowChanged, this, &BundleDialog::showFile);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    listFiles();
}

void BundleDialog::listFiles() {
    const int choice = about_->currentIndex();
    list_->clear();
    files_ = gather_(choice == 0 ? std::nullopt : std::optional<std::size_t>(choice - 1));
    for (const NamedFile& file : files_) {
        const std::string line = formatText("{}  ({})", file.name, formatBytes(file.contents.size()));
        (new QListWidgetItem(shown(line), list_))->setToolTip(tooltip(line));
    }
    list_->setCurrentRow(0);
}

void BundleDialog::showFile(int index) {
    if (index < 0) return;
    const NamedFile& file = files_.at(index);
    const bool isPicture = file.name.ends_with(".png");
    if (isPicture) {
        QImage image = QImage::fromData(QByteArray::fromStdString(file.contents));
        const double room = (text_->width() - large) * devicePixelRatio();
        image = image.scaledToWidth(static_cast<int>(room), Qt::SmoothTransformation);
        image.setDevicePixelRatio(devicePixelRatio());
        picture_->setPixmap(QPixmap::fromImage(image));
    } else {
        text_->setPlainText(shown(shortened(file.contents, 64 * kibi)));
    }
    text_->setVisible(!isPicture);
    pictureArea_->setVisible(isPicture);
}

}  // namespace clscope::ui

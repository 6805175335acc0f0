#include "ui/dialogs/screenshot.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QFontDatabase>

#include "core/present/cells.h"
#include "core/present/overview.h"
#include "ui/blocks/document_view.h"
#include "ui/widgets/matrix_view.h"

namespace clscope::ui {
namespace {

constexpr int usualWidth = 1040;
/// What Qt's painter can address.
constexpr int longestSide = 32000;

}  // namespace

present::Cell footerOf(const Report& report) {
    const auto names = present::deviceColumns(report);
    Strings devices;
    for (std::size_t d = 0; d < names.size(); ++d)
        devices.push_back(
            formatText("{}, driver {}", names[d].label, report.devices[d].text("CL_DRIVER_VERSION")));
    return {std::string(trimmed(dotted(devices) + "\n" + present::provenance(report))), present::Tone::Muted};
}

Result<QImage> drawSheet(const present::Cell& title, const present::Document& document,
                         const present::Cell& footer) {
    if (QFontDatabase::families().isEmpty())
        return failure(
            "No font is installed, so a screenshot would show only boxes. Install one, such as "
            "fonts-dejavu-core.");
    QWidget sheet;
    sheet.setAttribute(Qt::WA_DontShowOnScreen);
    QBoxLayout* layout = column(&sheet, large);
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSizeConstraint(QLayout::SetNoConstraint);
    auto* view = new DocumentView;
    layout->addWidget(label(title, Type::Title));
    layout->addWidget(view, 1);
    layout->addWidget(label(footer));
    view->setDocument(document);

    int width = usualWidth;
    for (const MatrixView* matrix : view->findChildren<MatrixView*>())
        width = std::max(width, matrix->widthNeeded() + (2 * margin));
    for (QPushButton* useless : view->findChildren<QPushButton*>()) useless->hide();
    sheet.resize(std::min(width, longestSide), usualWidth);
    sheet.show();
    // Cards and tables learn their heights only once they have their widths.
    for (int pass = 0; pass < 4; ++pass) {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::MetaCall);
        sheet.resize(sheet.width(), std::min(layout->totalHeightForWidth(sheet.width()), longestSide));
    }
    return sheet.grab().toImage();
}

Result<std::string> asPng(const QImage& image) {
    QBuffer buffer;
    if (!buffer.open(QIODevice::WriteOnly) || !image.save(&buffer, "PNG"))
        return failure("The screenshot is too large to encode.");
    return buffer.data().toStdString();
}

}  // namespace clscope::ui

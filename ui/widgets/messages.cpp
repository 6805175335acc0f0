#include "ui/widgets/messages.h"

#include <QMessageBox>
#include <QPushButton>

#include "ui/models/look.h"

namespace clscope::ui {

void showError(QWidget* parent, const std::string& why) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, "clscope", "", QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setText(shown(why));
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

bool confirm(QWidget* parent, const std::string& question, const QString& deed) {
    QMessageBox box(QMessageBox::NoIcon, "clscope", "", QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    box.setText(shown(question));
    const QPushButton* agree = box.addButton(deed, QMessageBox::AcceptRole);
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    return box.clickedButton() == agree;
}

}  // namespace clscope::ui

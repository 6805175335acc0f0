#include "ui/shell/dialogs.h"

#include <QCompleter>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QPlainTextEdit>

#include "core/model/foreign_text.h"
#include "core/model/units.h"
#include "core/present/answers.h"
#include "ui/pages/document_view.h"

namespace clscope::ui {
namespace {

QBoxLayout* layOut(QDialog& dialog, const QString& title) {
    dialog.setWindowTitle(title);
    dialog.resize(860, 520);
    QBoxLayout* layout = column(&dialog, medium + small);
    layout->setContentsMargins(large, large, large, large);
    return layout;
}

std::string chosenFile(QFileDialog& dialog) {
    return dialog.exec() == QDialog::Accepted
               ? QFile::encodeName(dialog.selectedFiles().value(0)).toStdString()
               : "";
}

}  // namespace

void showError(QWidget* parent, const std::string& why) {
    auto* box = new QMessageBox(QMessageBox::Warning, "clscope", "", QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setText(shown(why));
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

std::string askWhereToSave(QWidget* parent, const QString& title, const QString& suggested) {
    const QString suffix = QFileInfo(suggested).suffix();
    QFileDialog dialog(parent, title, suggested, QString("%1 files (*.%2)").arg(suffix.toUpper(), suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    return chosenFile(dialog);
}

std::string askWhatToOpen(QWidget* parent, const QString& title, const QString& filter) {
    QFileDialog dialog(parent, title, "", filter + ";;All files (*)");
    dialog.setFileMode(QFileDialog::ExistingFile);
    return chosenFile(dialog);
}

bool confirmBundle(QWidget* parent, const std::vector<NamedFile>& files, bool identifies) {
    QDialog dialog(parent);
    QBoxLayout* layout = layOut(dialog, "Save a Bug Report");
    layout->addWidget(label(
        {formatText("The zip file will hold these {} files. {} Nothing is sent anywhere.", files.size(),
                    identifies ? "They include your user name, host name and device UUIDs."
                               : "Your user name, home folder, host name and device UUIDs are left out.")}));
    auto* list = new QListWidget;
    auto* preview = new QPlainTextEdit;
    list->setAccessibleName("Files");
    preview->setAccessibleName("Contents of the selected file");
    preview->setReadOnly(true);
    preview->setFont(fontFor(Type::Code));
    for (const NamedFile& file : files)
        list->addItem(
            shown(formatText("{}  ({})", file.name, formatBytes(static_cast<double>(file.contents.size())))));
    QObject::connect(list, &QListWidget::currentRowChanged, preview, [&](int index) {
        if (index < 0) return;
        const NamedFile& file = files.at(index);
        preview->setPlainText(file.name.ends_with(".png") ? "A picture of the page that is open."
                                                          : shown(shortened(file.contents, 64 * kibi)));
    });
    list->setCurrentRow(0);
    QBoxLayout* middle = row(nullptr, medium);
    middle->addWidget(list, 2);
    middle->addWidget(preview, 3);
    layout->addLayout(middle, 1);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    layout->addWidget(buttons);
    return dialog.exec() == QDialog::Accepted;
}

void explainErrors(QWidget* parent, const Report& report) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QBoxLayout* layout = layOut(*dialog, "Explain an Error Code");
    QStringList names;
    for (const catalog::ErrorCode& error : catalog::errorCodes()) names << shown(error.name);
    auto* code = new QLineEdit;
    code->setPlaceholderText("A number such as -54, or a name such as CL_OUT_OF_RESOURCES");
    code->setAccessibleName("Error code");
    code->setCompleter(new QCompleter(names, code));
    code->completer()->setFilterMode(Qt::MatchContains);
    code->completer()->setCaseSensitivity(Qt::CaseInsensitive);
    auto* view = new DocumentView;
    layout->addWidget(code);
    layout->addWidget(scrolling(view), 1);
    QObject::connect(code, &QLineEdit::textChanged, view, [view, report](const QString& text) {
        present::Document document;
        for (const catalog::ErrorCode& error : catalog::findErrors(text.toStdString()))
            appendAll(document, present::explanation(error, report));
        if (document.empty() && !text.isEmpty())
            document.emplace_back(
                present::paragraph("That is not an OpenCL error code.", present::Tone::Muted));
        view->setDocument(document);
    });
    dialog->show();
}

}  // namespace clscope::ui

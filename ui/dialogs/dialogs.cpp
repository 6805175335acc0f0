#include "ui/dialogs/dialogs.h"

#include <QCompleter>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QSettings>

#include "core/present/answers.h"
#include "ui/blocks/document_view.h"

namespace clscope::ui {
namespace {

QLineEdit* addField(QBoxLayout* layout, const QString& name, const QString& hint, const char* setting) {
    auto* field = new QLineEdit(QSettings().value(setting).toString());
    field->setAccessibleName(name);
    field->setPlaceholderText(hint);
    QBoxLayout* pair = column(nullptr, small);
    pair->addWidget(label({name.toStdString()}, Type::Strong));
    pair->addWidget(field);
    layout->addLayout(pair);
    return field;
}

}  // namespace

QBoxLayout* layOut(QDialog& dialog, const QString& title) {
    dialog.setWindowTitle(title);
    dialog.resize(860, 520);
    QBoxLayout* layout = column(&dialog, medium + small);
    layout->setContentsMargins(large, large, large, large);
    return layout;
}

Strings askWhatToOpen(QWidget* parent, const QString& title, const QString& filters, bool several) {
    QFileDialog dialog(parent, title, "", filters);
    dialog.setFileMode(several ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
    Strings paths;
    if (dialog.exec() != QDialog::Accepted) return paths;
    for (const QString& path : dialog.selectedFiles()) paths.push_back(path.toStdString());
    return paths;
}

std::optional<remote::Destination> askForDestination(QWidget* parent) {
    QDialog dialog(parent);
    QBoxLayout* layout = layOut(dialog, "Explore over SSH");
    layout->addWidget(
        mutedLabel("This runs clscope-cli on the other machine, through your own ssh with its "
                   "keys and its configuration. It cannot ask for a password."));
    QLineEdit* host = addField(layout, "Host", "name, user@name or ssh://user@name:port", "ssh/host");
    const QLineEdit* program =
        addField(layout, "Path of clscope-cli there", "Only if it is not on the PATH or in your home folder",
                 "ssh/program");
    QLabel* complaint = label({});
    complaint->setMinimumHeight(2 * complaint->fontMetrics().lineSpacing());
    layout->addWidget(complaint, 1);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton("Explore", QDialogButtonBox::AcceptRole)->setDefault(true);
    layout->addWidget(buttons);
    dialog.resize(520, layout->totalHeightForWidth(520));
    host->selectAll();

    const auto typed = [&] {
        return remote::Destination{host->text().trimmed().toStdString(),
                                   program->text().trimmed().toStdString()};
    };
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        const Result<> valid = remote::checkDestination(typed());
        if (valid) dialog.accept();
        if (!valid) setLabel(complaint, {valid.error(), present::Tone::Bad});
    });
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;
    QSettings().setValue("ssh/host", host->text());
    QSettings().setValue("ssh/program", program->text());
    return typed();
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

void showAbout(QWidget* parent) {
    QMessageBox::about(
        parent, "About clscope",
        shown(formatText(
            "clscope {} shows what OpenCL devices really do.\n\nIts source is under the MIT licence. "
            "This program uses Qt Charts, and so is under GPL-3.0.",
            toolVersion())));
}

}  // namespace clscope::ui

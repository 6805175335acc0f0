#pragma once

#include <QDialog>
#include <QListWidget>
#include <QPlainTextEdit>

#include "core/base/named_file.h"
#include "ui/widgets/keyboard.h"
#include "ui/widgets/parts.h"

namespace clscope::ui {

/// Asks which device a bug report is about, and shows what it will hold, file by file.
class BundleDialog : public QDialog {
public:
    /// The files about one device, or about all.
    using Gather = std::function<std::vector<NamedFile>(std::optional<std::size_t> device)>;

    BundleDialog(QWidget* parent, const std::vector<present::Column>& devices,
                 std::optional<std::size_t> device, bool identifies, Gather gather);

    [[nodiscard]] const std::vector<NamedFile>& files() const { return files_; }

private:
    void listFiles();
    void showFile(int index);

    Gather gather_;
    std::vector<NamedFile> files_;
    QComboBox* about_ = choiceBox();
    QListWidget* list_ = new QListWidget;
    QPlainTextEdit* text_ = new QPlainTextEdit;
    QLabel* picture_ = fixedLabel({});
    QScrollArea* pictureArea_ = scrolling(picture_);
};

}  // namespace clscope::ui

#pragma once

#include <QCheckBox>
#include <QLineEdit>
#include <QPointer>

#include "ui/widgets/parts.h"
#include "ui/workspace/lab.h"

namespace clscope::ui {

/// How the lab's kernel is launched: which one, its sizes, and a field for each of its parameters. For a
/// scenario that runs as it is, its cases and steps stand there instead.
class LaunchForm : public QWidget {
public:
    explicit LaunchForm(Workspace& workspace);

    /// Puts the keyboard on the first parameter that needs a value, and returns its field.
    QWidget* focusMissing();

private:
    /// Finds one of a form's texts.
    using Text = std::function<std::string&(LabForm&)>;
    struct ParameterField {
        Parameter parameter;
        QLineEdit* field = nullptr;
    };

    QWidget* createLaunch();
    QWidget* createScenario();
    QWidget* createMore();
    QLineEdit* fieldFor(const QString& name, const QString& placeholder, const Text& text);
    QCheckBox* switchFor(const QString& name, bool RunSpec::* member);
    QLineEdit* addValueRow(QBoxLayout* rows, const Parameter& parameter, bool expected);

    void follow();
    void showKernels();
    void showParameters();
    void showScenario();
    void showMore(bool open);

    Workspace& workspace_;
    Lab& lab_;
    /// Each brings its widget up to date, and lives as long as that does.
    std::vector<std::pair<QPointer<QWidget>, std::function<void(LabForm&)>>> followers_;
    std::optional<std::vector<Parameter>> parameters_;
    std::vector<ParameterField> arguments_;

    QComboBox* kernels_ = choiceBox();
    QLineEdit* kernelName_ = nullptr;
    QLineEdit* global_ = nullptr;
    QBoxLayout* argumentRows_ = column(nullptr, medium);
    QBoxLayout* expectationRows_ = column(nullptr, medium);
    QComboBox* cases_ = choiceBox();
    QLabel* steps_ = label({});
    QWidget* launch_ = nullptr;
    QWidget* scenario_ = nullptr;
    QPushButton* moreButton_ = nullptr;
    QWidget* more_ = nullptr;
};

}  // namespace clscope::ui

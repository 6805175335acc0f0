#include "ui/pages/launch_form.h"

#include "core/analysis/runs/arguments.h"
#include "ui/dialogs/dialogs.h"
#include "ui/workspace/workspace.h"

namespace clscope::ui {
namespace {

QWidget* captioned(const std::string& caption, QWidget* field) {
    QBoxLayout* box = column(new QWidget, small / 2);
    box->addWidget(mutedLabel(caption));
    box->addWidget(field);
    return box->parentWidget();
}

void offerItems(QComboBox* box, const Strings& items, const std::string& chosen) {
    QStringList texts;
    for (const std::string& each : items) texts << shown(each);
    if (box->property("items").toStringList() != texts) {
        box->setProperty("items", texts);
        box->clear();
        box->addItems(texts);
    }
    box->setCurrentIndex(static_cast<int>(texts.indexOf(shown(chosen))));
}

void markLacking(QLineEdit* field, bool lacking) {
    if (field->property("lacking").toBool() != lacking) setStyleProperty(field, "lacking", lacking);
}

const char* choicesFor(const Parameter& parameter) {
    switch (parameter.passing) {
    case Passing::Buffer:
        return "random[N], zeros[N], range[N], a list such as 1,2,3, or @FILE: .npy or raw bytes";
    case Passing::Local: return "local[N], for N elements";
    case Passing::Image: return "random[WxH], zeros[WxH], range[WxH] or @FILE.npy";
    case Passing::Sampler: return "nearest or linear, an addressing mode such as repeat, and normalized";
    case Passing::Value: break;
    }
    return parameter.structBytes > 0 ? "@FILE with its bytes, or zeros" : "A number, or for a vector 1,2,3,4";
}

bool holdsMemory(const Parameter& parameter) {
    return parameter.passing == Passing::Buffer || parameter.passing == Passing::Image;
}

/// Those of the settings behind "More" that are not as usual, so that none acts unseen.
Strings unusualIn(const LabForm& form, const std::vector<Parameter>& parameters) {
    Strings names;
    if (form.spec.tunesLocal || !trimmed(form.macros).empty()) names.emplace_back("tuning");
    if (std::ranges::any_of(parameters,
                            [&](const auto& each) { return form.spec.expectations.contains(each.name); }))
        names.emplace_back("expectations");
    if (!trimmed(form.tolerance).empty()) names.emplace_back("a tolerance");
    if (!form.spec.referee) names.emplace_back("no referee");
    return names;
}

}  // namespace

LaunchForm::LaunchForm(Workspace& workspace) : workspace_(workspace), lab_(workspace.lab()) {
    launch_ = createLaunch();
    scenario_ = createScenario();
    more_ = createMore();
    moreButton_ = button("", [this] { showMore(more_->isHidden()); });
    moreButton_->setObjectName("link");
    moreButton_->setAccessibleName("Tuning, referee, tolerance and expected results");
    QBoxLayout* all = column(this, medium);
    all->setContentsMargins(0, 0, small, 0);
    all->addWidget(launch_);
    all->addWidget(scenario_);
    all->addWidget(moreButton_, 0, Qt::AlignLeft);
    all->addWidget(more_);
    all->addStretch(1);
    more_->hide();
    connect(&lab_, &Lab::edited, this, &LaunchForm::follow);
    connect(&lab_, &Lab::resultsChanged, this, &LaunchForm::follow);
    follow();
}

QLineEdit* LaunchForm::fieldFor(const QString& name, const QString& placeholder, const Text& text) {
    auto* field = new QLineEdit;
    field->setAccessibleName(name);
    field->setPlaceholderText(placeholder);
    connect(field, &QLineEdit::textEdited, this, [this, text](const QString& typed) {
        LabForm form = lab_.form();
        text(form) = typed.toStdString();
        lab_.fillIn(std::move(form));
    });
    connect(field, &QLineEdit::returnPressed, &lab_, &Lab::run);
    followers_.emplace_back(field, [field, text](LabForm& form) {
        const QString held = QString::fromStdString(text(form));
        if (field->text() != held) field->setText(held);
    });
    return field;
}

QCheckBox* LaunchForm::switchFor(const QString& name, bool RunSpec::* member) {
    auto* box = new QCheckBox(name);
    connect(box, &QCheckBox::clicked, this, [this, member](bool on) {
        LabForm form = lab_.form();
        form.spec.*member = on;
        lab_.fillIn(std::move(form));
    });
    followers_.emplace_back(box, [box, member](const LabForm& form) { box->setChecked(form.spec.*member); });
    return box;
}

QWidget* LaunchForm::createLaunch() {
    kernels_->setAccessibleName("Kernel");
    connect(kernels_, &QComboBox::activated, this, [this](int index) {
        LabForm form = lab_.form();
        form.spec.kernel = lab_.kernelNames().at(index);
        lab_.fillIn(std::move(form));
    });
    kernelName_ = fieldFor("Kernel's name", "Kernel's name, if there are several",
                           [](LabForm& form) -> auto& { return form.spec.kernel; });
    global_ = fieldFor("Global size", "e.g. 64,64", [](LabForm& form) -> auto& { return form.spec.global; });
    global_->setToolTip(
        tooltip("How many work-items, in one to three dimensions. A macro can stand for a number."));
    QLineEdit* local =
        fieldFor("Local size", "automatic", [](LabForm& form) -> auto& { return form.spec.local; });
    local->setToolTip(
        tooltip("The size of a work-group, such as 16,16 or TS,TS. Without one, the driver chooses."));
    QBoxLayout* sizes = row(nullptr, medium);
    sizes->addWidget(captioned("Global size", global_), 1);
    sizes->addWidget(captioned("Local size", local), 1);

    QBoxLayout* box = column(new QWidget, medium);
    box->addWidget(kernels_);
    box->addWidget(kernelName_);
    box->addLayout(sizes);
    box->addLayout(argumentRows_);
    return box->parentWidget();
}

QWidget* LaunchForm::createScenario() {
    cases_->setAccessibleName("Case");
    connect(cases_, &QComboBox::activated, this, [this](int index) {
        workspace_.tell(lab_.chooseCase(lab_.draft().outline.cases.at(index)));
        follow();
        cases_->setFocus();
    });
    QBoxLayout* box = column(new QWidget, medium);
    box->addWidget(cases_);
    box->addWidget(steps_);
    box->addWidget(
        mutedLabel("This scenario says more than a form can, so it runs as it is. To change it, "
                   "edit its file and open that again."));
    box->addWidget(button("Keep only the kernel", [this] { lab_.keepOnlyKernel(); }), 0, Qt::AlignLeft);
    return box->parentWidget();
}

QWidget* LaunchForm::createMore() {
    QLineEdit* macros = fieldFor("Macros to tune", "e.g. TS=8,16 UNROLL=1,4",
                                 [](LabForm& form) -> auto& { return form.macros; });
    QLineEdit* tolerance =
        fieldFor("Tolerance", "rounding only", [](LabForm& form) -> auto& { return form.tolerance; });
    tolerance->setToolTip(tooltip("By what share of their size reals may differ, such as 0.001."));
    QCheckBox* referee = switchFor("Oclgrind referees", &RunSpec::referee);
    referee->setToolTip(tooltip("It finds races, bad accesses and unset values, each with its line."));

    QBoxLayout* box = column(new QWidget, medium);
    box->addWidget(captioned("Macros to tune", macros));
    box->addWidget(switchFor("Tune the local size", &RunSpec::tunesLocal));
    box->addWidget(referee);
    box->addWidget(captioned("Tolerance", tolerance));
    box->addLayout(expectationRows_);
    return box->parentWidget();
}

QLineEdit* LaunchForm::addValueRow(QBoxLayout* rows, const Parameter& parameter, bool expected) {
    const QString name = shown((expected ? "Expected in " : "Argument ") + parameter.name);
    const Text text = [key = parameter.name, expected](LabForm& form) -> auto& {
        return (expected ? form.spec.expectations : form.spec.arguments)[key];
    };
    QLineEdit* field = fieldFor(name, "anything", text);
    field->setToolTip(tooltip(choicesFor(parameter)));
    field->setAccessibleDescription(shown(analysis::describe(parameter) + ". " + choicesFor(parameter)));

    QBoxLayout* caption = row(nullptr, medium);
    QLabel* title = fixedLabel({.text = parameter.name, .tip = parameter.name}, Type::Strong);
    title->setText(title->fontMetrics().elidedText(title->text(), Qt::ElideMiddle, 130));
    QLabel* type =
        fixedLabel({expected ? "must then hold" : analysis::describe(parameter), present::Tone::Muted});
    type->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    caption->addWidget(title, 0, Qt::AlignVCenter);
    caption->addWidget(type, 1, Qt::AlignVCenter);
    if (holdsMemory(parameter) || parameter.structBytes > 0) {
        QPushButton* choose = button("File…", [this, text] {
            const Strings chosen =
                askWhatToOpen(window(), "Choose Data", "All files (*);;NumPy files (*.npy)", false);
            if (chosen.empty()) return;
            LabForm form = lab_.form();
            text(form) = "@" + chosen.front();
            lab_.fillIn(std::move(form));
        });
        choose->setObjectName("link");
        choose->setAccessibleName(name + ": choose a file");
        caption->addWidget(choose);
    }
    QBoxLayout* box = column(new QWidget, small / 2);
    box->addLayout(caption);
    box->addWidget(field);
    rows->addWidget(box->parentWidget());
    return field;
}

void LaunchForm::follow() {
    showKernels();
    showParameters();
    showScenario();
    std::erase_if(followers_, [](const auto& each) { return each.first.isNull(); });
    LabForm form = lab_.form();
    for (const auto& [widget, update] : followers_) update(form);
    markLacking(global_, trimmed(form.spec.global).empty());
    showMore(!more_->isHidden());
}

void LaunchForm::showKernels() {
    const Strings names = lab_.kernelNames();
    offerItems(kernels_, names, lab_.signature().kernel);
    kernels_->setVisible(!names.empty());
    kernelName_->setVisible(names.empty());
}

void LaunchForm::showParameters() {
    if (const Signature signature = lab_.signature(); signature.parameters != parameters_) {
        parameters_ = signature.parameters;
        arguments_.clear();
        clear(argumentRows_);
        clear(expectationRows_);
        for (const Parameter& each : signature.parameters) {
            arguments_.push_back({each, addValueRow(argumentRows_, each, false)});
            if (holdsMemory(each)) addValueRow(expectationRows_, each, true);
        }
    }
    const Strings missing = lab_.missing();
    for (const auto& [parameter, field] : arguments_) {
        const std::string given = defaultIn(lab_.form(), parameter);
        const bool isNumber = parameter.passing == Passing::Value && parameter.structBytes == 0;
        const std::string wanted = "needs " + (isNumber ? "a value" : analysis::placeholderFor(parameter));
        field->setPlaceholderText(shown(given.empty() ? wanted : given));
        markLacking(field, includes(missing, parameter.name));
    }
}

void LaunchForm::showScenario() {
    const analysis::ScenarioOutline& outline = lab_.draft().outline;
    launch_->setVisible(!lab_.form().isFixed());
    scenario_->setVisible(lab_.form().isFixed());
    offerItems(cases_, outline.cases, lab_.form().spec.caseName);
    cases_->setVisible(!outline.cases.empty());
    Strings steps;
    for (const std::string& each : outline.steps)
        steps.push_back(formatText("{}. {}", steps.size() + 1, each));
    setLabel(steps_, {join(steps, "\n")});
}

void LaunchForm::showMore(bool open) {
    more_->setVisible(open);
    const Strings unusual = unusualIn(lab_.form(), *parameters_);
    const std::string text = open || unusual.empty() ? "Tuning and checking" : "With " + listed(unusual, 1);
    moreButton_->setText(shown((open ? "▾ " : "▸ ") + text));
    moreButton_->setAccessibleDescription(open ? "Shown" : shown("Hidden. " + listed(unusual)));
}

QWidget* LaunchForm::focusMissing() {
    const Strings missing = lab_.missing();
    for (const auto& [parameter, field] : arguments_) {
        if (!includes(missing, parameter.name)) continue;
        field->setFocus(Qt::OtherFocusReason);
        return field;
    }
    return this;
}

}  // namespace clscope::ui

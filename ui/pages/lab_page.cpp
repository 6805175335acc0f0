#include "ui/pages/lab_page.h"

#include <QListWidget>
#include <QSplitter>

#include "core/analysis/devices/choose_devices.h"
#include "core/catalog/compiler_log.h"
#include "core/formats/export/reproducer.h"
#include "core/present/answers.h"
#include "core/present/cells.h"
#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/saving.h"
#include "ui/widgets/theme.h"
#include "ui/workspace/sharing.h"

namespace clscope::ui {
namespace {

constexpr int narrowestPanel = 240;

/// A notice's frame and verdict, or facts in two columns, would crowd so narrow a panel.
void addNarrow(QBoxLayout* box, const present::Block& block) {
    if (const auto* notice = std::get_if<present::Notice>(&block)) {
        box->addWidget(label({notice->summary}));
        box->addWidget(mutedLabel(notice->fix));
    } else if (const auto* facts = std::get_if<present::Facts>(&block)) {
        for (const auto& [name, value] : facts->items) {
            box->addWidget(label({name}, Type::Code));
            box->addWidget(mutedLabel(replaced(value, " · ", "\n")));
        }
    } else {
        box->addWidget(widgetFor(block, {}));
    }
}

}  // namespace

LabPage::LabPage(Workspace& workspace, const PageKind& kind) : Page(workspace, kind), lab_(workspace.lab()) {
    offer(command(Menu::File, "Open &Kernel…", QKeySequence("Ctrl+Shift+O"), [this] { openKernel(); }));
    offer(jobCommand("Build &Kernel", QKeySequence("Ctrl+B"), [this] {
        comeForward();
        lab_.build();
    }));
    editor_->setPlainText(QString::fromStdString(lab_.kernel().text));
    options_->setPlaceholderText("Build options, such as -cl-std=CL3.0");
    options_->setAccessibleName("Build options");

    QBoxLayout* top = column(new QWidget, medium);
    top->addWidget(editor_, 1);
    top->addWidget(options_);
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(medium);
    splitter->addWidget(top->parentWidget());
    splitter->addWidget(resultsArea_);
    splitter->setSizes({600, 1400});
    body()->addWidget(splitter, 1);
    body()->addWidget(hint_);
    resultsArea_->setAccessibleName("Results");
    resultsArea_->hide();

    const auto edit = [this] {
        lab_.edit({.text = editor_->toPlainText().toStdString(), .options = options_->text().toStdString()});
    };
    connect(editor_, &CodeEditor::textChanged, this, edit);
    connect(options_, &QLineEdit::textChanged, this, edit);
    connect(options_, &QLineEdit::returnPressed, &lab_, &Lab::build);
    connect(&lab_, &Lab::edited, this, [this] { retitle({}); });
    connect(&lab_, &Lab::replaced, this, &LabPage::showKernel);
    connect(&lab_, &Lab::resultsChanged, this, &LabPage::showResults);
    onThemeChange(this, [this] { showResults(); });
}

present::Cell LabPage::title(const Report& /*report*/) const {
    if (lab_.results().builds.empty()) return {"Build a kernel on every device"};
    const present::Cell verdict = present::headline(lab_.results().builds);
    return lab_.isStale() ? present::Cell{"Before the last edit: " + verdict.text, present::Tone::Muted}
                          : verdict;
}

void LabPage::fill(const Report& report) {
    const char* hint = "Each device's verdict and log will stand here, side by side.";
    if (report.devices.empty()) hint = "There is no device to build on.";
    if (!workspace().current()->live)
        hint = "A file or a paste has no compiler. To build, choose a machine under Showing.";
    setLabel(hint_, {hint, present::Tone::Muted});
}

void LabPage::openKernel() {
    const Strings chosen =
        askWhatToOpen(window(), "Open a Kernel", "OpenCL kernels (*.cl *.clcpp);;All files (*)", false);
    if (!chosen.empty()) workspace().tell(lab_.open(chosen.front()));
}

void LabPage::showKernel() {
    // A copy, since each of these is reported back as an edit.
    const KernelSource kernel = lab_.kernel();
    editor_->replaceText(QString::fromStdString(kernel.text));
    options_->setText(QString::fromStdString(kernel.options));
    comeForward();
    takeFocus();
}

void LabPage::showResults() {
    const auto& [kernel, machine, builds] = lab_.results();
    clear(results_);
    const auto devices = present::deviceColumns(machine);
    for (const DeviceBuild& build : builds)
        results_->addWidget(resultPanel(build, devices.at(build.device)), 1);
    // While a build runs, the editor keeps the size that it had.
    if (!workspace().busy() || !builds.empty()) resultsArea_->setVisible(!builds.empty());
    hint_->setVisible(resultsArea_->isHidden());
    retitle({});
}

QWidget* LabPage::logList(const DeviceBuild& build) {
    auto* list = new QListWidget;
    list->setFont(fontFor(Type::Code));
    list->setAccessibleName("Build log");
    list->setWordWrap(true);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setVerticalScrollMode(QListWidget::ScrollPerPixel);
    list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    list->setMinimumHeight(4 * list->fontMetrics().lineSpacing());
    const auto add = [&](const std::string& text, std::uint64_t line, present::Tone tone) {
        auto* item = new QListWidgetItem(shown(text), list);
        item->setData(Qt::UserRole, static_cast<int>(line));
        item->setToolTip(tooltip(text));
        item->setForeground(toneColour(tone));
    };
    for (const std::string& line : lines(build.attempt.log)) {
        const auto message = catalog::parseLogLine(line);
        if (message)
            add(formatText("{}: {}", message->line, message->text), message->line,
                message->isError ? present::Tone::Bad : present::Tone::Warn);
        if (!message) add(line, 0, present::Tone::Muted);
    }
    if (build.attempt.log.empty()) add("The log is empty.", 0, present::Tone::Muted);
    const auto jump = [this](const QListWidgetItem* item) {
        editor_->goToLine(item->data(Qt::UserRole).toInt());
    };
    connect(list, &QListWidget::itemClicked, this, jump);
    connect(list, &QListWidget::itemActivated, this, jump);
    return list;
}

QWidget* LabPage::resultPanel(const DeviceBuild& build, const present::Column& device) {
    QBoxLayout* box = panel();
    box->parentWidget()->setMinimumWidth(narrowestPanel);
    box->addWidget(deviceTitle(device));
    box->addWidget(label(present::blameCell(build.blame), Type::Strong));
    for (const present::Block& block : present::buildResult(build)) addNarrow(box, block);
    if (build.blame == Blame::Nobody && build.attempt.log.empty()) {
        box->addStretch(1);
    } else {
        box->addWidget(logList(build), 1);
    }
    QBoxLayout* buttons = row(nullptr, medium);
    if (build.mended) {
        buttons->addWidget(button("Apply the fix", [this, mended = *build.mended] {
            lab_.replace(mended);
            lab_.build();
        }));
    }
    if (build.blame != Blame::Nobody)
        buttons->addWidget(button("Save as C…", [this, build] { saveReproducer(build); }));
    buttons->addStretch();
    box->addLayout(buttons);
    return box->parentWidget();
}

void LabPage::saveReproducer(const DeviceBuild& build) {
    const Sharing sharing(workspace());
    const Report machine = sharing.report(lab_.results().machine);
    const DeviceBuild shared = sharing.value(build);
    const KernelSource kernel = sharing.value(lab_.results().kernel);
    saveProgram(this, workspace(), "build-failure.c", [&](const std::string& name) {
        return exporting::buildReproducer(machine, shared, kernel, name);
    });
}

/// The results may be of another machine than the one that is shown now.
Report LabPage::published() const {
    if (lab_.results().builds.empty()) return Page::published();
    std::vector<std::size_t> devices;
    for (const DeviceBuild& build : lab_.results().builds) devices.push_back(build.device);
    return analysis::keepDevices(Sharing(workspace()).report(lab_.results().machine), devices);
}

present::Document LabPage::document(const Report& /*report*/) const {
    const auto& [kernel, machine, builds] = lab_.results();
    present::Document blocks{present::Code{builds.empty() ? lab_.kernel().text : kernel.text}};
    const Sharing sharing(workspace());
    const auto devices = present::deviceColumns(sharing.report(machine));
    for (const DeviceBuild& build : sharing.value(builds)) {
        blocks.emplace_back(present::Heading{
            formatText("{}: {}", devices.at(build.device).label, present::blameCell(build.blame).text)});
        appendAll(blocks, present::buildResult(build));
        if (!build.attempt.log.empty()) blocks.emplace_back(present::Code{build.attempt.log});
    }
    return blocks;
}

}  // namespace clscope::ui

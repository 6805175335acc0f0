#include "ui/pages/lab_results.h"

#include <QListWidget>
#include <QMenu>

#include "core/catalog/compiler_log.h"
#include "core/files/inputs.h"
#include "core/formats/export/reproducer.h"
#include "core/formats/export/run_evidence.h"
#include "core/model/json/run_fields.h"
#include "core/present/answers.h"
#include "core/present/cells.h"
#include "core/present/kernel_run.h"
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

/// Empty for the main file, for which each compiler has a name of its own.
std::string headerOf(const catalog::LogMessage& message, const DeviceBuild& build) {
    const std::string name = fileName(message.file);
    const auto isThere = [&](const Diagnosis& each) { return fileName(each.file) == name; };
    return name.ends_with(".h") || std::ranges::any_of(build.diagnoses, isThere) ? name : "";
}

}  // namespace

LabResults::LabResults(Workspace& workspace, Actions actions)
    : workspace_(workspace),
      lab_(workspace.lab()),
      actions_(std::move(actions)),
      run_(new DocumentView({.showLine = actions_.showLine})) {
    QBoxLayout* all = column(this, medium);
    all->setContentsMargins(0, 0, small, 0);
    all->addWidget(builds_->parentWidget(), 1);
    all->addLayout(evidence_);
    all->addWidget(run_, 1);
    all->addWidget(save_, 0, Qt::AlignLeft);
    connect(&lab_, &Lab::resultsChanged, this, &LabResults::showResults);
    onThemeChange(this, [this] { showResults(); });
}

void LabResults::showResults() {
    const Lab::Results& results = lab_.results();
    clear(builds_);
    clear(evidence_);
    const auto devices = present::deviceColumns(results.machine);
    for (const DeviceBuild& build : results.builds)
        builds_->addWidget(buildPanel(build, devices.at(build.device)), 1);
    if (results.run) showRun(*results.run);
    builds_->parentWidget()->setVisible(!results.builds.empty());
    run_->setVisible(results.run.has_value());
    save_->setVisible(results.run.has_value());
}

void LabResults::showRun(const KernelRun& run) {
    const Lab::Results& results = lab_.results();
    present::Document document = present::runResult(run, results.machine);
    for (present::Block& block : document) {
        auto* notice = std::get_if<present::Notice>(&block);
        if (!notice) continue;
        std::erase_if(notice->places, [&](const present::SourceLine& place) {
            return !analysis::lineInText(results.form.spec.source.text, place.file, place.line);
        });
    }
    run_->setDocument(document);
    for (const DeviceRun& each : run.runs) {
        if (each.proof) evidence_->addWidget(evidencePanel(each));
    }
    if (run.verdict == RunVerdict::DriverFault && evidence_->isEmpty())
        evidence_->addWidget(mutedLabel("For a build that fails, Build kernel offers the reproducer."));
}

QWidget* LabResults::evidencePanel(const DeviceRun& run) {
    QBoxLayout* box = panel();
    box->addWidget(label({formatText("For the vendor of {}", run.label)}, Type::Strong));
    QBoxLayout* buttons = row(nullptr, medium);
    buttons->addWidget(button("Save as C…", [this, device = run.device] { saveReproducer(device); }));
    buttons->addWidget(button("Save a bug report…", actions_.saveBugReport));
    buttons->addStretch();
    box->addLayout(buttons);
    return box->parentWidget();
}

QPushButton* LabResults::saveButton() {
    auto* made = new QPushButton("Save the result ▾");
    made->setAccessibleName("Save the result");
    made->setAutoDefault(true);
    made->setMenu(new QMenu(made));
    for (const auto& [text, form] : {std::pair{"Result as &HTML…", exporting::Form::Html},
                                     {"Result as &Markdown…", exporting::Form::Markdown},
                                     {"Result as &JSON…", exporting::Form::Json}})
        made->menu()->addAction(text, this,
                                [this, chosen = form] { saveRunResult(this, workspace_, chosen); });
    return made;
}

QWidget* LabResults::logList(const DeviceBuild& build) {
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
        if (!message) {
            add(line, 0, present::Tone::Muted);
            continue;
        }
        const std::string header = headerOf(*message, build);
        add(formatText("{}{}: {}", header.empty() ? "" : header + ":", message->line, message->text),
            header.empty() ? message->line : 0, message->isError ? present::Tone::Bad : present::Tone::Warn);
    }
    if (build.attempt.log.empty()) add("The log is empty.", 0, present::Tone::Muted);
    const auto jump = [this](const QListWidgetItem* item) {
        actions_.showLine({.line = item->data(Qt::UserRole).toULongLong()});
    };
    connect(list, &QListWidget::itemClicked, this, jump);
    connect(list, &QListWidget::itemActivated, this, jump);
    return list;
}

QWidget* LabResults::buildPanel(const DeviceBuild& build, const present::Column& device) {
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

void LabResults::saveReproducer(const DeviceBuild& build) {
    const Sharing sharing(workspace_);
    const Report machine = sharing.report(lab_.results().machine);
    const DeviceBuild shared = sharing.value(build);
    const KernelSource kernel =
        sharing.value(files::forReproducer(lab_.draft().path, lab_.results().form.spec.source, build));
    saveProgram(this, workspace_, "build-failure.c", [&](const std::string& name) {
        return exporting::buildReproducer(machine, shared, kernel, name);
    });
}

void LabResults::saveReproducer(std::size_t device) {
    const Sharing sharing(workspace_);
    KernelRun run = sharing.value(lab_.results().run.value_or(KernelRun{}));
    std::erase_if(run.runs, [&](const DeviceRun& each) { return each.device != device; });
    const Report evidence = exporting::evidenceOf(run, sharing.report(lab_.results().machine));
    if (exporting::reproducers(evidence).empty()) {
        workspace_.tell(failure("The data is too large for a C program. Save the launch as a scenario."));
        return;
    }
    saveProgram(this, workspace_, "driver-fault.c", [&](const std::string& name) {
        return exporting::reproducers(evidence, name).front().contents;
    });
}

}  // namespace clscope::ui

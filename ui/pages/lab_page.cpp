#include "ui/pages/lab_page.h"

#include <QListWidget>
#include <QSplitter>

#include "core/analysis/kernels/kernel_text.h"
#include "core/formats/privacy/privacy.h"
#include "core/present/answers.h"
#include "core/present/cells.h"
#include "ui/widgets/theme.h"

namespace clscope::ui {
namespace {

constexpr int narrowestPanel = 240;

constexpr const char* example = R"(// Paste or open your own kernel. This one has a common mistake.
__kernel void fill(image2d_t image, float4 colour) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(image, at, colour);
}
)";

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

LabPage::LabPage(QAction* open, QAction* build, SaveReproducer saveReproducer)
    : Page("lab", "Kernel lab"), build_(build), saveReproducer_(std::move(saveReproducer)) {
    offer(open);
    offer(build);
    editor_->setPlainText(example);
    options_->setPlaceholderText("Build options, such as -cl-std=CL3.0");
    options_->setAccessibleName("Build options");
    connect(options_, &QLineEdit::returnPressed, build, &QAction::trigger);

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
    onThemeChange(this, [this] { showBuilds(builds_); });
}

present::Cell LabPage::title(const Report& /*report*/) const {
    return builds_.empty() ? present::Cell{"Build a kernel on every device"} : present::headline(builds_);
}

void LabPage::setSource(const Source& source) {
    const char* hint = "Each device's verdict and log will stand here, side by side.";
    if (source.report.devices.empty()) hint = "There is no device to build on.";
    if (!source.live) hint = "A file or a paste has no compiler. To build, choose a machine under Showing.";
    setLabel(hint_, {hint, present::Tone::Muted});
}

void LabPage::open(const std::string& text) {
    editor_->replaceText(QString::fromStdString(text));
    showBuilds({});
    takeFocus();
}

KernelSource LabPage::takeForBuilding(const Report& report) {
    builds_.clear();
    clear(results_);
    retitle(report);
    builtOn_ = report;
    built_ = {.text = editor_->toPlainText().toStdString(), .options = options_->text().toStdString()};
    return built_;
}

void LabPage::showBuilds(const std::vector<DeviceBuild>& builds) {
    builds_ = builds;
    // Only a few panels are in view, and the failures are what is looked for.
    std::ranges::stable_partition(builds_,
                                  [](const DeviceBuild& each) { return each.blame != Blame::Nobody; });
    clear(results_);
    const auto devices = present::deviceColumns(builtOn_);
    for (const DeviceBuild& build : builds_)
        results_->addWidget(resultPanel(build, devices.at(build.device)), 1);
    resultsArea_->setVisible(!builds_.empty());
    hint_->setVisible(builds_.empty());
    retitle(builtOn_);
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
        const auto message = analysis::parseLogLine(line);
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
            editor_->replaceText(QString::fromStdString(mended.text));
            options_->setText(QString::fromStdString(mended.options));
            takeFocus();
            build_->trigger();
        }));
    }
    if (build.blame != Blame::Nobody)
        buttons->addWidget(button("Save as C…", [this, build] { saveReproducer_(builtOn_, build, built_); }));
    buttons->addStretch();
    box->addLayout(buttons);
    return box->parentWidget();
}

present::Document LabPage::document(const Report& report) const {
    present::Document blocks{
        present::Code{builds_.empty() ? editor_->toPlainText().toStdString() : built_.text}};
    const auto devices = present::deviceColumns(builtOn_);
    // The logs are as anonymous as the report that the screenshot is made with.
    const analysis::Scrubber scrub(report.host.name.empty() ? builtOn_.host : Host{});
    for (DeviceBuild build : builds_) {
        scrub(build.attempt.log);
        blocks.emplace_back(present::Heading{
            formatText("{}: {}", devices.at(build.device).label, present::blameCell(build.blame).text)});
        appendAll(blocks, present::buildResult(build));
        if (!build.attempt.log.empty()) blocks.emplace_back(present::Code{build.attempt.log});
    }
    return blocks;
}

}  // namespace clscope::ui

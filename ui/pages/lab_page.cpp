#include "ui/pages/lab_page.h"

#include <QListWidget>
#include <QSplitter>

#include "core/analysis/kernel_text.h"
#include "core/analysis/privacy.h"
#include "core/present/answers.h"
#include "core/present/cells.h"

namespace clscope::ui {
namespace {

constexpr int narrowestPanel = 240;

constexpr const char* example = R"(// Paste or open your own kernel. This one has a common mistake.
__kernel void fill(image2d_t image, float4 colour) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(image, at, colour);
}
)";

}  // namespace

LabPage::LabPage(QAction* open, QAction* build, SaveReproducer saveReproducer)
    : Page("lab", "Kernel lab"), saveReproducer_(std::move(saveReproducer)) {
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
    splitter->addWidget(scrolling(results_->parentWidget()));
    splitter->setSizes({600, 1400});
    body()->addWidget(splitter, 1);
    results_->addWidget(mutedLabel("Each device's verdict and log will stand here, side by side."));
}

void LabPage::setText(const std::string& text) {
    editor_->replaceText(QString::fromStdString(text));
}

KernelSource LabPage::takeForBuilding(const Report& report) {
    builds_.clear();
    clear(results_);
    builtOn_ = report;
    built_ = {.text = editor_->toPlainText().toStdString(), .options = options_->text().toStdString()};
    return built_;
}

void LabPage::showBuilds(const std::vector<DeviceBuild>& builds) {
    builds_ = builds;
    const auto devices = present::deviceColumns(builtOn_);
    for (const DeviceBuild& build : builds_)
        results_->addWidget(resultPanel(build, devices.at(build.device)), 1);
}

QWidget* LabPage::logList(const DeviceBuild& build) {
    auto* list = new QListWidget;
    list->setFont(fontFor(Type::Code));
    list->setAccessibleName("Build log");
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
    for (const present::Block& block : present::buildResult(build)) {
        // A notice's own frame and verdict would crowd so narrow a panel.
        const auto* notice = std::get_if<present::Notice>(&block);
        box->addWidget(notice ? label({notice->summary}) : widgetFor(block, {}));
        if (notice) box->addWidget(mutedLabel(notice->fix));
    }
    box->addWidget(logList(build), 1);
    QBoxLayout* buttons = row(nullptr, medium);
    if (build.mended) {
        buttons->addWidget(button("Apply the fix", [this, mended = *build.mended] {
            setText(mended.text);
            options_->setText(QString::fromStdString(mended.options));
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

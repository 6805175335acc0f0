#pragma once

#include "core/present/benchmarks.h"
#include "ui/pages/page.h"

namespace clscope::ui {

/// How fast is it?
class BenchmarksPage : public DocumentPage {
public:
    BenchmarksPage(Workspace& workspace, const PageKind& kind) : DocumentPage(workspace, kind) {
        offer(jobCommand("Run &Benchmarks", QKeySequence("Ctrl+M"),
                         [&workspace] { workspace.run(Work::Benchmarks); }));
    }

protected:
    [[nodiscard]] present::Cell title(const Report& /*report*/) const override {
        return {"How fast each device is"};
    }
    [[nodiscard]] present::Document document(const Report& report) const override {
        present::Document blocks = present::benchmarks(report);
        const char* why =
            "Nothing has been measured yet. A run takes 10 to 30 seconds a device, and gives a figure "
            "only where the output was right.";
        if (report.devices.empty()) why = "There is no device to measure.";
        if (report.listing)
            why = "A listing holds only claims. To measure a device, run clscope on its machine.";
        if (blocks.empty()) blocks.emplace_back(present::paragraph(why, present::Tone::Muted));
        return blocks;
    }
    [[nodiscard]] bool showsBeside(const Device& device) const override { return !device.benchmarks.empty(); }
};

}  // namespace clscope::ui

#pragma once

#include <QRegularExpression>

#include "core/formats/privacy/privacy.h"
#include "core/present/document.h"
#include "ui/workspace/workspace.h"

namespace clscope::ui {

/// Makes what a workspace holds fit for others to see. All that leaves the app passes through it, and it
/// changes nothing while the workspace identifies.
class Sharing {
public:
    explicit Sharing(const Workspace& workspace);

    [[nodiscard]] Report report(Report report) const;
    /// The current report, with the chosen devices.
    [[nodiscard]] Report current() const { return workspace_.narrowed(report(workspace_.report())); }
    /// Anything else that has fields().
    template <class Value>
    [[nodiscard]] Value value(Value value) const {
        for (const analysis::Scrubber& scrubber : scrubbers_) scrubber.throughout(value);
        return value;
    }

    /// A page adds to its reports: the names of files and hosts, errors, the lab's text.
    [[nodiscard]] present::Document document(present::Document document) const;
    [[nodiscard]] present::Table table(present::Table table) const;
    [[nodiscard]] present::Cell cell(present::Cell cell) const;

private:
    void clean(std::string& text) const;

    const Workspace& workspace_;
    std::vector<analysis::Scrubber> scrubbers_;
    /// The hosts reached over ssh, as the user typed them, which no report knows.
    std::vector<QRegularExpression> hosts_;
};

}  // namespace clscope::ui

#pragma once

#include "ui/widgets/keyboard.h"
#include "ui/widgets/parts.h"

namespace clscope::ui {

/// What the buttons on a notice do. Without them, it has no buttons.
struct NoticeActions {
    std::function<void(std::size_t device, const std::string& check)> showDetails;
    std::function<void(std::size_t device)> saveBugReport;
    std::function<void(const present::SourceLine& place)> showLine;
    /// A launch in a timeline was clicked.
    std::function<void(const Span& launch)> chooseLaunch;
};

QWidget* widgetFor(const present::Block& block, const NoticeActions& actions);

/// A document as a column of widgets.
class DocumentView : public QWidget {
public:
    explicit DocumentView(NoticeActions actions = {});

    /// Only the blocks that changed are made again, so that live results do not flicker.
    void setDocument(const present::Document& document);

private:
    void remake();

    NoticeActions actions_;
    QBoxLayout* layout_;
    std::vector<std::pair<present::Block, QWidget*>> shown_;
};

}  // namespace clscope::ui

#pragma once

#include <span>

#include "ui/blocks/document_view.h"
#include "ui/widgets/actions.h"
#include "ui/workspace/workspace.h"

namespace clscope::ui {

class Page;

/// A row of the table of pages.
struct PageKind {
    /// What --page takes.
    const char* id;
    const char* name;
    Page* (*make)(Workspace&, const PageKind&);
    /// Whether it has much to say about another tool's listing.
    bool suitsListings = false;
};

/// In the sidebar's order.
std::span<const PageKind> pageTable();

enum class Menu : std::uint8_t { File, Run, View };

/// One screen: a title, and a view of the report. It follows the workspace while it is the page shown.
class Page : public QWidget {
public:
    [[nodiscard]] const PageKind& kind() const { return kind_; }
    /// What it adds to a menu.
    [[nodiscard]] QList<QAction*> commands(Menu menu) const { return commands_.value(menu); }
    /// Puts the keyboard on what the page is mostly for.
    void takeFocus() { mainWidget()->setFocus(Qt::ShortcutFocusReason); }
    /// Whether the sidebar counts this error beside the page's name.
    [[nodiscard]] virtual bool answersFor(const Finding& /*error*/) const { return false; }

    /// The whole page as others may see it, with a footer that says what it shows.
    [[nodiscard]] Result<QImage> screenshot() const { return screenshotOf(published()); }
    /// Shows what it will hold, and asks where it goes. `device` counts among the chosen ones.
    void saveBugReport(std::optional<std::size_t> device = {});

protected:
    Page(Workspace& workspace, const PageKind& kind);

    [[nodiscard]] virtual present::Cell title(const Report& report) const = 0;
    /// All that the page shows, in or out of view. A screenshot is made from this.
    [[nodiscard]] virtual present::Document document(const Report& report) const = 0;
    /// Brings the widgets up to date, and leaves alone those that are.
    virtual void fill(const Report& report) = 0;
    [[nodiscard]] virtual QWidget* mainWidget() const = 0;
    /// Whether the page gives a column to this device of another open report.
    [[nodiscard]] virtual bool showsBeside(const Device& /*device*/) const { return false; }
    /// The device that the user is looking at, as an index into `report`.
    [[nodiscard]] virtual std::optional<std::size_t> selectedIn(const Report& /*report*/) const { return {}; }
    /// Whether it shows results as they arrive, or waits for the job's end.
    [[nodiscard]] virtual bool isLive() const { return true; }
    /// The report that a screenshot is made from.
    [[nodiscard]] virtual Report published() const;
    /// The report that a bug report is made from, as others may see it.
    [[nodiscard]] virtual Report reported() const;

    [[nodiscard]] Workspace& workspace() const { return workspace_; }
    [[nodiscard]] QBoxLayout* body() const { return body_; }
    void refresh();
    void retitle(const Report& report);
    /// Makes it the page shown.
    void comeForward() { workspace_.showPage(kind_.id); }
    QAction* command(Menu menu, const QString& text, const QKeySequence& keys,
                     const std::function<void()>& act);
    /// A command of the Run menu that is enabled while a job can be started.
    QAction* jobCommand(const QString& text, const QKeySequence& keys, const std::function<void()>& act);
    /// Puts a button for an action beside the title.
    QPushButton* offer(QAction* action);

private:
    [[nodiscard]] Result<QImage> screenshotOf(const Report& report) const;

    Workspace& workspace_;
    const PageKind& kind_;
    QMap<Menu, QList<QAction*>> commands_;
    QBoxLayout* body_;
    QBoxLayout* head_;
    QLabel* title_;
};

/// A page that is nothing but its document.
class DocumentPage : public Page {
protected:
    DocumentPage(Workspace& workspace, const PageKind& kind, NoticeActions actions = {});

    void fill(const Report& report) override { view_->setDocument(document(report)); }
    [[nodiscard]] QWidget* mainWidget() const override { return area_; }

private:
    DocumentView* view_;
    QScrollArea* area_ = scrolling(view_);
};

/// Keeps an action enabled while `holds`, which may depend on the report and on whether a job runs.
QAction* enabledWhile(QAction* action, const Workspace& workspace, const std::function<bool()>& holds);

}  // namespace clscope::ui

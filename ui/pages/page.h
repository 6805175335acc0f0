#pragma once

#include <QAction>

#include "ui/pages/document_view.h"

namespace clscope::ui {

/// One screen: a title, and a view of the report.
class Page : public QWidget {
public:
    /// `id` is what --page takes.
    Page(const QString& id, QString name);

    [[nodiscard]] const QString& name() const { return name_; }
    void showReport(const Report& report);
    /// Puts the keyboard on what the page is mostly for.
    void takeFocus() { mainWidget()->setFocus(Qt::ShortcutFocusReason); }

    [[nodiscard]] virtual present::Cell title(const Report& report) const = 0;
    /// All that the page shows, in or out of view. A screenshot is made from this.
    [[nodiscard]] virtual present::Document document(const Report& report) const = 0;
    /// Whether the page gives a column to this device of another open report.
    [[nodiscard]] virtual bool showsBeside(const Device& /*device*/) const { return false; }

protected:
    void retitle(const Report& report);
    virtual void fill(const Report& report) = 0;
    [[nodiscard]] virtual QWidget* mainWidget() const = 0;
    [[nodiscard]] QBoxLayout* body() const { return body_; }
    /// Puts a button for an action beside the title.
    void offer(QAction* action);

private:
    QString name_;
    QBoxLayout* body_;
    QBoxLayout* head_;
    QLabel* title_;
};

/// A page that is nothing but its document.
class DocumentPage : public Page {
public:
    DocumentPage(const QString& id, QString name, NoticeActions actions = {});

protected:
    void fill(const Report& report) override { view_->setDocument(document(report)); }
    [[nodiscard]] QWidget* mainWidget() const override { return area_; }

private:
    DocumentView* view_;
    QScrollArea* area_ = scrolling(view_);
};

/// A button that follows an action's text and state.
QPushButton* buttonFor(QAction* action);

}  // namespace clscope::ui

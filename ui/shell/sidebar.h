#pragma once

#include <QListWidget>

#include "ui/models/source_model.h"
#include "ui/pages/page.h"

namespace clscope::ui {

/// The pages, each with a count of its errors; the open reports; and the ways to open another.
class Sidebar : public QFrame {
public:
    Sidebar(Workspace& workspace, std::vector<Page*> pages, QAction* closeSource,
            const QList<QAction*>& openers);

private:
    void createPageList();
    void createSourceList();
    void countErrors();
    void showSources();

    Workspace& workspace_;
    std::vector<Page*> pages_;
    QListWidget* pageList_ = new QListWidget;
    QListView* sourceList_ = new QListView;
    SourceModel sources_;
    bool following_ = false;
};

}  // namespace clscope::ui

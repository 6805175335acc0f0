#pragma once

#include <QMainWindow>
#include <QStackedWidget>

#include "ui/pages/page.h"
#include "ui/widgets/matrix_view.h"

class QMimeData;

namespace clscope::ui {

/// The layout and the menus around a workspace, which must outlive it.
class MainWindow : public QMainWindow, public TableOutlet {
public:
    explicit MainWindow(Workspace& workspace);

    /// The one that is shown.
    [[nodiscard]] Page& page() const;
    [[nodiscard]] present::Table shareable(present::Table table) const override;

protected:
    void closeEvent(QCloseEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void createBody();
    void openOffered(const QMimeData* offered);

    QAction* add(QMenu* menu, const QString& text, const QKeySequence& keys,
                 const std::function<void()>& act);
    void addCommands(QMenu* menu, Menu which) const;
    void createFileMenu();
    void createExportMenu(QAction* saveJson);
    void createRunMenu();
    void createViewMenu();

    Workspace& workspace_;
    std::vector<Page*> pages_;
    QStackedWidget* stack_ = new QStackedWidget;
    /// Those of the menus' items that are buttons too.
    QList<QAction*> openers_;
    QAction* closeSource_ = nullptr;
    QAction* runAll_ = nullptr;
    QAction* cancel_ = nullptr;
    QAction* screenshot_ = nullptr;
    QMenu* exports_ = nullptr;
};

}  // namespace clscope::ui

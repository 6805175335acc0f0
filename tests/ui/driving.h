#pragma once

#include <QApplication>
#include <QFileDialog>
#include <QTest>

#include "tests/support/machine.h"
#include "ui/shell/main_window.h"

// What a user does to the window, and sees in it.

namespace clscope::test {

inline constexpr int patience = 300'000;

inline supervisor::Settings settingsOn(const Machine& machine) {
    supervisor::Settings settings{.worker = CLSCOPE_CLI};
    for (const QString& name : machine.environment().keys())
        settings.environment[name.toStdString()] = machine.environment().value(name).toStdString();
    return settings;
}

inline bool settles(const ui::MainWindow& window) {
    return QTest::qWaitFor([&] { return !window.busy(); }, patience);
}

inline bool explores(ui::MainWindow& window) {
    window.show();
    window.explore();
    return settles(window);
}

inline bool click(const QWidget& window, const QString& text) {
    const auto buttons = window.findChildren<QPushButton*>();
    const auto found = std::ranges::find_if(buttons, [&](const QPushButton* each) {
        return each->text().startsWith(text) && each->isVisible() && each->isEnabled();
    });
    if (found == buttons.end()) return false;
    QTest::mouseClick(*found, Qt::LeftButton);
    return true;
}

/// Does a deed, agrees to its dialogs, and gives `path` to the one that asks for a file.
inline void agreeing(const QString& path, const std::function<void()>& deed) {
    QTimer user;
    QObject::connect(&user, &QTimer::timeout, [&] {
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (!dialog) return;
        if (auto* name = dialog->findChild<QLineEdit*>("fileNameEdit")) name->setText(path);
        dialog->accept();
    });
    user.start(20);
    deed();
}

/// Chooses a menu item, and agrees to its dialogs.
inline void choose(const ui::MainWindow& window, const QString& item, const QString& path) {
    for (QAction* action : window.findChildren<QAction*>()) {
        if (!action->text().remove('&').startsWith(item)) continue;
        // It may delete other actions, so the search ends here.
        agreeing(path, [action] { action->trigger(); });
        return;
    }
    QFAIL(qPrintable("There is no menu item " + item));
}

inline QString visibleText(const QWidget& window) {
    QCoreApplication::processEvents();
    QString text;
    for (const QLabel* each : window.findChildren<QLabel*>())
        text += each->isVisible() ? each->text() + "\n" : "";
    return text;
}

/// The first table that shows on a page.
inline const present::Table& tableOn(const QWidget& window, const QString& page) {
    static const present::Table none;
    QCoreApplication::processEvents();
    for (const auto* each : window.findChild<QWidget*>(page)->findChildren<ui::MatrixView*>()) {
        if (each->isVisible()) return each->tableModel().table();
    }
    return none;
}

/// Keeps the history, the settings and the desktop away from the real ones.
inline void keepUserFilesIn(const QString& folder) {
    for (const char* variable : {"XDG_DATA_HOME", "XDG_CONFIG_HOME"}) qputenv(variable, folder.toUtf8());
    qunsetenv("DBUS_SESSION_BUS_ADDRESS");
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
}

}  // namespace clscope::test

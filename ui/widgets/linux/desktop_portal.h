#pragma once

#include <QDBusVariant>
#include <QObject>
#include <optional>

namespace clscope::ui {

/// The light or dark setting that GNOME, KDE and others publish on the user's bus. Qt's palette does not
/// follow it without a theme plugin for that desktop.
class DesktopPortal : public QObject {
    Q_OBJECT

public:
    explicit DesktopPortal(QObject* parent);

    /// Nothing where the desktop has no preference.
    [[nodiscard]] std::optional<bool> prefersDark() const { return dark_; }

signals:
    void changed();

private slots:
    void take(const QString& group, const QString& key, const QDBusVariant& value);

private:
    std::optional<bool> dark_;
};

}  // namespace clscope::ui

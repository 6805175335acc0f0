#include "ui/widgets/linux/desktop_portal.h"

#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusPendingCallWatcher>
#include <QDBusReply>
#include <QEventLoop>
#include <QTimer>

namespace clscope::ui {
namespace {

constexpr const char* portalService = "org.freedesktop.portal.Desktop";
constexpr const char* portalPath = "/org/freedesktop/portal/desktop";
constexpr const char* settingsInterface = "org.freedesktop.portal.Settings";
constexpr const char* appearanceGroup = "org.freedesktop.appearance";
constexpr const char* schemeKey = "color-scheme";
constexpr unsigned darkScheme = 1;
constexpr unsigned lightScheme = 2;
/// The window waits this long, so as not to open in the wrong theme. A slower answer is taken when it comes.
constexpr int longestWaitMs = 200;

}  // namespace

DesktopPortal::DesktopPortal(QObject* parent) : QObject(parent) {
    // Without an address, D-Bus would start a bus.
    if (qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS")) return;
    QDBusConnection bus = QDBusConnection::sessionBus();
    // Qt 6.4 looks the slot's types up by name before it has registered its own.
    qRegisterMetaType<QDBusVariant>();
    bus.connect(portalService, portalPath, settingsInterface, "SettingChanged", this,
                SLOT(take(QString, QString, QDBusVariant)));
    QDBusMessage question =
        QDBusMessage::createMethodCall(portalService, portalPath, settingsInterface, "Read");
    question << QString(appearanceGroup) << QString(schemeKey);
    auto* call = new QDBusPendingCallWatcher(bus.asyncCall(question), this);
    connect(call, &QDBusPendingCallWatcher::finished, this, [this, call] {
        if (const QDBusReply<QDBusVariant> reply = *call; reply.isValid())
            take(appearanceGroup, schemeKey, reply.value());
    });
    QEventLoop waiting;
    connect(call, &QDBusPendingCallWatcher::finished, &waiting, &QEventLoop::quit);
    QTimer::singleShot(longestWaitMs, &waiting, &QEventLoop::quit);
    waiting.exec();
}

void DesktopPortal::take(const QString& group, const QString& key, const QDBusVariant& value) {
    if (group != appearanceGroup || key != schemeKey) return;
    QVariant inner = value.variant();
    // Read wraps its answer twice, and SettingChanged once.
    if (inner.metaType() == QMetaType::fromType<QDBusVariant>())
        inner = inner.value<QDBusVariant>().variant();
    const unsigned scheme = inner.toUInt();
    dark_ =
        scheme == darkScheme || scheme == lightScheme ? std::optional(scheme == darkScheme) : std::nullopt;
    emit changed();
}

}  // namespace clscope::ui

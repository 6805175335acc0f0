#include "ui/workspace/history.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRandomGenerator>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QUrl>

#include "core/analysis/devices/naming.h"
#include "core/base/foreign_text.h"
#include "core/catalog/claims.h"
#include "core/files/outputs.h"
#include "core/os/files.h"

namespace clscope::ui {
namespace {

constexpr const char* stampFormat = "yyyyMMdd'T'HHmmsszzz";
/// With the tag, this stays within the 255 bytes of a file's name.
constexpr std::size_t longestEntryName = 200;

QString hashOf(const std::string& text) {
    return QCryptographicHash::hash(QByteArray::fromStdString(text), QCryptographicHash::Sha256)
        .toHex()
        .left(6);
}

QString driversOf(const Report& report) {
    Strings all;
    for (const Device& device : report.devices)
        all.push_back(join({report.platformOf(device).text("CL_PLATFORM_VERSION"), claims::name(device),
                            device.text("CL_DEVICE_VERSION"), device.text("CL_DRIVER_VERSION")},
                           "\n"));
    std::ranges::sort(all);
    return hashOf(join(all, "\n"));
}

std::string describeDrivers(const Report& report) {
    Strings drivers;
    for (const Device& device : report.devices) {
        const std::string platform = analysis::platformLabel(report.platformOf(device)) + " ";
        const std::string version = shortened(device.text("CL_DRIVER_VERSION"), 24);
        appendOnce(drivers, version.starts_with(platform) ? version : platform + version);
    }
    return drivers.empty() ? "no device" : join(drivers, ", ");
}

/// What some file system refuses becomes %XX.
std::string encodedName(std::string_view name) {
    std::string encoded;
    for (const char c : printableLine(validUtf8(trimmed(name))))
        encoded += contains(R"(/\:*?"<>|%)", {&c, 1}) ? formatText("%{:02X}", int{c}) : std::string(1, c);
    return encoded;
}

HistoryEntry entryOf(const QFileInfo& file) {
    static const QRegularExpression form(R"(^((\d{8}T\d{9})Z-(\w{6})-(\w{6})-([er])\w{4} )(.*)$)");
    const auto parts = form.match(file.completeBaseName());
    QDateTime when = QDateTime::fromString(parts.captured(2) + "Z", QString(stampFormat) + "t");
    if (!when.isValid()) when = file.lastModified();
    static const QRegularExpression remote(" on ([^ ,]+),");
    const QString name =
        QUrl::fromPercentEncoding((parts.hasMatch() ? parts.captured(6) : file.completeBaseName()).toUtf8());
    return {.path = file.filePath().toStdString(),
            .name = name.toStdString(),
            .when = when,
            .tag = parts.captured(1),
            .machine = parts.captured(3),
            .drivers = parts.captured(4),
            .host = remote.match(name).captured(1).toStdString(),
            .hasResults = parts.captured(5) == "r"};
}

}  // namespace

std::string timeOf(const HistoryEntry& entry) {
    return entry.when.toLocalTime().toString("yyyy-MM-dd HH:mm").toStdString();
}

History::History()
    : folder_(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/clscope/history") {
    if (QDir().mkpath(folder_)) watcher_.addPath(folder_);
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, &History::changed);
}

std::vector<HistoryEntry> History::entries() const {
    std::vector<HistoryEntry> all;
    for (const QFileInfo& file : QDir(folder_).entryInfoList({"*.json"}, QDir::Files))
        all.push_back(entryOf(file));
    std::ranges::stable_sort(all,
                             [](const HistoryEntry& a, const HistoryEntry& b) { return b.when < a.when; });
    return all;
}

bool History::isNews(const Report& report) const {
    const std::vector<HistoryEntry> all = entries();
    const auto newest = std::ranges::find(all, hashOf(report.host.name), &HistoryEntry::machine);
    return newest == all.end() || newest->drivers != driversOf(report);
}

std::optional<HistoryEntry> History::beforeUpdate(const Report& report) const {
    const QString machine = hashOf(report.host.name);
    const QString drivers = driversOf(report);
    std::optional<HistoryEntry> found;
    for (const HistoryEntry& entry : entries()) {
        if (entry.machine != machine || entry.drivers == drivers) continue;
        if (!found) found = entry;
        if (entry.hasResults && entry.drivers == found->drivers) return entry;
    }
    return found;
}

Result<std::string> History::keep(const Report& report, const std::string& what, const std::string& host,
                                  std::string_view contents) {
    const bool hasResults = std::ranges::any_of(
        report.devices, [](const Device& each) { return !each.checks.empty() || !each.benchmarks.empty(); });
    const std::string path = formatText(
        "{}/{}Z-{}-{}-{}{:04x} {}.json", folder(),
        QDateTime::currentDateTimeUtc().toString(stampFormat).toStdString(),
        hashOf(report.host.name).toStdString(), driversOf(report).toStdString(), hasResults ? 'r' : 'e',
        QRandomGenerator::system()->bounded(0x10000),
        shortened(encodedName(what + (host.empty() ? "" : " on " + host) + ", " + describeDrivers(report)),
                  longestEntryName / 2));
    return os::makeFolders(folder())
        .and_then([&] { return files::save({path, files::Content::Report}, contents, {}); })
        .map([&] {
            emit changed();
            return std::string(path);
        });
}

Result<> History::rename(const HistoryEntry& entry, const std::string& name) {
    const std::string encoded = encodedName(name);
    if (encoded.empty() || encoded.size() > longestEntryName ||
        (entry.tag.isEmpty() && encoded.starts_with('.')))
        return failure("That name is empty or too long, or would hide the file.");
    QFile file(QString::fromStdString(entry.path));
    const QString target = folder_ + "/" + entry.tag + QString::fromStdString(encoded) + ".json";
    if (target != file.fileName() && !file.rename(target))
        return failure(formatText("Cannot rename {}: {}.", entry.name, file.errorString().toStdString()));
    emit changed();
    return {};
}

Result<> History::remove(const HistoryEntry& entry) {
    QFile file(QString::fromStdString(entry.path));
    if (file.exists() && !file.remove())
        return failure(formatText("Cannot delete {}: {}.", entry.name, file.errorString().toStdString()));
    emit changed();
    return {};
}

}  // namespace clscope::ui

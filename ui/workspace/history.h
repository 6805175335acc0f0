#pragma once

#include <QDateTime>
#include <QFileSystemWatcher>

#include "core/base/result.h"
#include "core/model/report.h"

namespace clscope::ui {

struct HistoryEntry {
    std::string path;
    std::string name;
    QDateTime when;
    /// The part of the file's name that stays when it is renamed.
    QString tag;
    /// Hashes of the host's name and of its drivers' versions. Empty for a file that somebody put there.
    QString machine;
    QString drivers;
    /// Where its name says that it ran, if that was over ssh.
    std::string host;
    bool hasResults = false;

    bool operator==(const HistoryEntry&) const = default;
};

/// "2026-12-25 10:00", in local time.
std::string timeOf(const HistoryEntry& entry);

/// Past runs, each an ordinary report file in one folder. There is no index to damage or to share between
/// windows: all that is listed stands in the files' names, and a file once written is only renamed or
/// deleted.
class History : public QObject {
    Q_OBJECT

public:
    /// In the user's data folder.
    History();

    [[nodiscard]] std::string folder() const { return folder_.toStdString(); }
    /// Newest first.
    [[nodiscard]] std::vector<HistoryEntry> entries() const;
    /// Whether this machine's newest entry has other drivers than `report`, or there is none.
    [[nodiscard]] bool isNews(const Report& report) const;
    /// The last run under the drivers that the machine had before these, preferably one with results.
    [[nodiscard]] std::optional<HistoryEntry> beforeUpdate(const Report& report) const;

    /// Writes `contents`, which is `report` as JSON, and returns the file's path. `what` begins its name,
    /// and `host` follows for a run over ssh.
    Result<std::string> keep(const Report& report, const std::string& what, const std::string& host,
                             std::string_view contents);
    Result<> rename(const HistoryEntry& entry, const std::string& name);
    Result<> remove(const HistoryEntry& entry);

signals:
    /// By this window or by anything else.
    void changed();

private:
    QString folder_;
    QFileSystemWatcher watcher_;
};

}  // namespace clscope::ui

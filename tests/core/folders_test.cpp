// Includes run only the way that docs/architecture.md says.

#include <QDirIterator>
#include <QRegularExpression>
#include <QTest>

namespace {

/// What each folder may include, besides itself.
const QMap<QString, QStringList>& allowed() {
    static const QMap<QString, QStringList> table = [] {
        QMap<QString, QStringList> rows;
        const auto row = [&](const QString& folder, const QStringList& direct) {
            QStringList all = direct;
            for (const QString& each : direct) all << rows.value(each);
            rows[folder] = all;
        };
        row("core/base", {});
        row("core/os", {"core/base"});
        row("core/model", {"core/base"});
        row("core/catalog", {"core/model"});
        row("core/scenario", {"core/catalog"});
        row("core/device", {"core/scenario", "core/os"});
        row("core/host", {"core/scenario", "core/os"});
        row("core/analysis", {"core/scenario"});
        row("core/present", {"core/analysis"});
        row("core/formats", {"core/present"});
        row("core/files", {"core/formats", "core/os"});
        row("core/jobs", {"core/files", "core/host"});
        row("app/usage", {"core/model"});
        row("ui", {"core/jobs"});
        row("app/gui", {"ui", "app/usage"});
        row("app/cli", {"core/jobs", "core/device", "app/usage"});
        return rows;
    }();
    return table;
}

QString folderOf(const QString& path) {
    return path.section('/', 0, path.startsWith("ui/") ? 0 : 1);
}

/// The includes in a source that break the rules.
QStringList breaches(const QString& path, const QString& text) {
    static const QRegularExpression include(R"re(^\s*#\s*include\s*["<]([^">]+))re",
                                            QRegularExpression::MultilineOption);
    const QString from = folderOf(path);
    if (!allowed().contains(from)) return {path + " is in no known folder"};
    QStringList found;
    for (const auto& match : include.globalMatch(text)) {
        const QString header = match.captured(1);
        const bool ours = header.startsWith("core/") || header.startsWith("ui/") || header.startsWith("app/");
        const bool wrongWay = ours && folderOf(header) != from && !allowed()[from].contains(folderOf(header));
        const bool besideDriver = header.startsWith("CL/") && from != "core/device";
        const bool qt = header.startsWith('Q') && from != "ui" && from != "app/gui";
        if (wrongWay || besideDriver || qt || header.startsWith("..")) found << path + " includes " + header;
    }
    return found;
}

class FoldersTest : public QObject {
    Q_OBJECT

private slots:
    void noIncludeRunsAgainstTheTable() {
        const QDir root(CLSCOPE_SOURCE_DIR);
        QStringList found;
        int sources = 0;
        for (const char* top : {"app", "core", "ui"}) {
            for (QDirIterator each(root.filePath(top), {"*.h", "*.cpp"}, QDir::Files,
                                   QDirIterator::Subdirectories);
                 each.hasNext(); ++sources) {
                QFile file(each.next());
                QVERIFY(file.open(QFile::ReadOnly));
                found << breaches(root.relativeFilePath(file.fileName()), file.readAll());
            }
        }
        QCOMPARE(found.join('\n'), "");
        QVERIFY(sources > 100);
    }

    void aBreachIsSeen() {
        QCOMPARE(breaches("core/host/remote/a.cpp", "#include \"core/device/opencl/api.h\"").size(), 1);
        QCOMPARE(breaches("core/formats/json/a.cpp", "// a\n#include \"core/os/files.h\"").size(), 1);
        QCOMPARE(breaches("ui/shell/a.cpp", "#include <CL/cl.h>\n#include \"core/os/files.h\"").size(), 1);
    }
};

}  // namespace

QTEST_APPLESS_MAIN(FoldersTest)
#include "folders_test.moc"

// What clscope writes is whole, harmless, private, and reads back the same.

#include <QDir>
#include <QDirIterator>
#include <QRegularExpression>
#include <QSysInfo>
#include <QTest>

#include "tests/faults/known_answers.h"
#include "tests/support/reproducer.h"

using namespace clscope;
using namespace clscope::test;

namespace {

constexpr const char* userName = "wilhelmina";

/// Valid UTF-8 with no control character that a terminal acts on.
bool isPlainText(const QByteArray& bytes) {
    static const QRegularExpression control(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f])");
    const QString text = QString::fromUtf8(bytes);
    return text.toUtf8() == bytes && !text.contains(control);
}

/// A strict reading of RFC 4180.
QList<QStringList> parseCsv(const QString& text) {
    static const QRegularExpression field(R"re(\G(?:"((?:[^"]|"")*)"|([^",\r\n]*))(,|\r\n))re");
    QList<QStringList> rows{{}};
    qsizetype read = 0;
    for (const QRegularExpressionMatch& match : field.globalMatch(text)) {
        rows.back().append(match.captured(1).replace("\"\"", "\"") + match.captured(2));
        if (match.captured(3) != ",") rows.emplaceBack();
        read = match.capturedEnd();
    }
    rows.removeLast();
    return read == text.size() ? rows : QList<QStringList>();
}

/// Markdown less its fenced code, inside which nothing is markup.
QString outsideCode(QString markdown) {
    static const QRegularExpression fenced(
        R"(^(`{3,})\w*\n.*?^\1$)",
        QRegularExpression::MultilineOption | QRegularExpression::DotMatchesEverythingOption);
    return markdown.remove(fenced);
}

QStringList filesUnder(const QString& folder) {
    QStringList files;
    for (QDirIterator walk(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); walk.hasNext();)
        files.append(QDir(folder).relativeFilePath(walk.next()));
    files.sort();
    return files;
}

class ExportsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        hostile_.addFaulty("hostile_name swapped_channels");
        hostile_.addFaulty("", "Healthy");
        VERIFY_STATUS(hostile_.run({"bundle", "-o", hostile_.path("bundle"), "--only",
                                    "kernel.run,image.write_2d,launch.round_trip", "--markdown",
                                    hostile_.path("report.md"), "--csv", hostile_.path("report.csv")}),
                      0);
    }

    void cleanupTestCase() { QCOMPARE(schemaViolations(), ""); }

    void aHostileNameIsHarmlessInTheTerminal_data() {
        QTest::addColumn<QStringList>("command");
        QTest::newRow("list") << QStringList{"list"};
        QTest::newRow("show") << QStringList{"show", hostile_.path("bundle/report.json")};
        QTest::newRow("select") << QStringList{"select", "--require", "cpu"};
        QTest::newRow("explain") << QStringList{"explain", "CL_INVALID_WORK_GROUP_SIZE"};
        QTest::newRow("build") << QStringList{"build", hostile_.write("empty.cl", "kernel void empty() {}")};
        QTest::newRow("an error message") << QStringList{"list", "--device", "no such device"};
    }
    void aHostileNameIsHarmlessInTheTerminal() {
        QFETCH(QStringList, command);
        const Run run = hostile_.run(command);
        VERIFY_CONTAINS(run.out + run.err, "alert(");
        QVERIFY(isPlainText(run.out + run.err));
        VERIFY_LACKS(run.out + run.err, "\n# heading");
    }

    void aHostileNameIsHarmlessInHtml() {
        const QByteArray html = readFile(hostile_.path("bundle/report.html"));
        QVERIFY(isPlainText(html));
        QVERIFY(html.contains("&lt;script&gt;alert("));
        // The only script element is the report's own data, which is not run.
        QCOMPARE(html.count("<script"), 1);
        QCOMPARE(html.count("<script type=\"application/json\""), 1);
        QCOMPARE(html.count("</script"), 1);
    }

    void aHostileNameIsHarmlessInMarkdown() {
        for (const char* file : {"report.md", "bundle/issue.md"}) {
            const QByteArray markdown = readFile(hostile_.path(file));
            QVERIFY(isPlainText(markdown));
            QVERIFY(markdown.contains("alert("));
            for (const char* markup : {"<script", "\n# heading", "',| "})
                VERIFY_LACKS(outsideCode(markdown), markup);
        }
    }

    void aHostileNameIsHarmlessInCsv() {
        const QByteArray csv = readFile(hostile_.path("report.csv"));
        QVERIFY(isPlainText(csv));
        QVERIFY(csv.contains("alert("));
        const QList<QStringList> rows = parseCsv(csv);
        QVERIFY(rows.size() > 100);
        static const QRegularExpression formula(R"(^\s*[=+@-])");
        for (const QStringList& row : rows) {
            QCOMPARE(row.size(), rows.front().size());
            QCOMPARE(row.filter(formula), QStringList());
        }
    }

    void aHostileNameIsHarmlessInAReproducer() {
        const QStringList sources = reproducersIn(hostile_.path("bundle"), "image.write_2d");
        QCOMPARE(sources.size(), 1);
        QVERIFY(isPlainText(readFile(sources.front())));
        VERIFY_STATUS(compileReproducer(sources.front()), 0);
        const Run faulty = runReproducer(hostile_, sources.front());
        VERIFY_STATUS(faulty, 1);
        VERIFY_CONTAINS(faulty.out, "expected");
        QVERIFY(isPlainText(faulty.out + faulty.err));
        VERIFY_STATUS(runReproducer(hostile_, sources.front(), "Healthy"), 0);
    }

    void aSavedReportReopensEqual_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<bool>("piped");
        QTest::newRow("JSON") << "bundle/report.json" << false;
        QTest::newRow("HTML") << "bundle/report.html" << false;
        QTest::newRow("standard input") << "bundle/report.json" << true;
    }
    void aSavedReportReopensEqual() {
        QFETCH(QString, file);
        QFETCH(bool, piped);
        Machine elsewhere;
        elsewhere.set("LC_ALL", "de_DE.UTF-8");
        const QString path = hostile_.path(file);
        const JsonReport shown(
            elsewhere.run({"show", piped ? "-" : path, "--json", "-"}, piped ? readFile(path) : ""));
        VERIFY_STATUS(shown, 0);
        QVERIFY(shown.out == readFile(hostile_.path("bundle/report.json")));
        VERIFY_MEMBER(withId(shown.device("Healthy")["benchmarks"], "launch.round_trip"), "state",
                      "measured");
    }

    void aBundleIdentifiesNobody() {
        Machine machine;
        const QString home = machine.path(QString("home/") + userName);
        machine.set("USER", userName);
        machine.set("HOME", home);
        const QString library =
            machine.write(QString("home/") + userName + "/Faulty.so", readFile(faultLibrary("driver")));
        writeFile(library + ".fault", "Faulty\ngossip abort:run\n");
        machine.addIcd("Faulty", library);
        const QString uuid = QString::fromLatin1(QByteArray(4, static_cast<char>(faults::uuidByte)).toHex());
        const QStringList secrets{userName, home, "@" + QSysInfo::machineHostName() + " ", uuid};

        const JsonReport identified = machine.report({"doctor", "--identify"});
        for (const QString& secret : secrets)
            QVERIFY2(identified.out.contains(secret.toUtf8()), qPrintable(secret));

        const QString bundle = machine.path("bundle");
        const JsonReport report = machine.report({"bundle", "-o", bundle, "--only", "kernel.run"});
        VERIFY_MEMBER(report["host"], "name", "(absent)");
        QCOMPARE(filesUnder(bundle), QStringList({"issue.md", "report.html", "report.json",
                                                  "reproducers/kernel.run-faulty_platform0.c"}));
        for (const QString& file : filesUnder(bundle)) {
            for (const QString& secret : secrets)
                QVERIFY2(!readFile(bundle + "/" + file).contains(secret.toUtf8()),
                         qPrintable(secret + " is in " + file));
        }
    }

    void aZipHoldsWhatAFolderDoes() {
        const QString zip = hostile_.path("bundle.zip");
        VERIFY_STATUS(hostile_.run({"bundle", "-o", zip, "--only", "image.write_2d"}), 0);
        VERIFY_STATUS(runProgram("/usr/bin/python3", {"-m", "zipfile", "-e", zip, hostile_.path("unzipped")}),
                      0);
        VERIFY_STATUS(hostile_.run({"bundle", "-o", hostile_.path("folder"), "--only", "image.write_2d"}), 0);
        QCOMPARE(filesUnder(hostile_.path("unzipped")), filesUnder(hostile_.path("folder")));
        VERIFY_MEMBER(JsonReport::fromFile(hostile_.path("unzipped/report.json")).json(), "complete", "true");
    }

    void aFailedWriteLeavesTheOldFile_data() {
        QTest::addColumn<QString>("flag");
        for (const char* flag : {"--json", "--html", "--markdown", "--csv"}) QTest::newRow(flag) << flag;
    }
    void aFailedWriteLeavesTheOldFile() {
        QFETCH(QString, flag);
        Machine machine;
        const QString file = machine.write("out/report", "old");
        // A limit on file size stops root too, which permissions do not.
        const Run run = runProgram("sh",
                                   {"-c", R"(ulimit -f 1 && exec "$@")", "sh", CLSCOPE_CLI, "show",
                                    hostile_.path("bundle/report.json"), flag, file},
                                   machine.environment());
        VERIFY_STATUS(run, 2);
        VERIFY_CONTAINS(run.err, file);
        QCOMPARE(readFile(file), "old");
        QCOMPARE(filesUnder(machine.path("out")), QStringList{"report"});
    }

    void aFullStandardOutputIsAnError() {
        const Run run = runProgram("sh", {"-c", R"(exec "$@" > /dev/full)", "sh", CLSCOPE_CLI, "show",
                                          hostile_.path("bundle/report.json")});
        VERIFY_STATUS(run, 2);
        VERIFY_CONTAINS(run.err, "standard output");
    }

private:
    Machine hostile_;
};

}  // namespace

QTEST_GUILESS_MAIN(ExportsTest)
#include "exports_test.moc"

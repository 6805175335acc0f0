// The kernels in planted/, each as it is and with each fault that its comments describe.

#include <QDir>
#include <QRegularExpression>
#include <QTest>

#include "tests/support/kernel_run.h"

using namespace clscope::test;

namespace {

class PlantedFaultsTest : public QObject {
    Q_OBJECT

private:
    static QFileInfoList kernels() {
        return QDir(CLSCOPE_SOURCE_DIR "/tests/cli/planted").entryInfoList({"*.cl"});
    }
    static QString wordsOf(const QString& source) { return source.section('\n', 0, 0).mid(3); }

private slots:
    void aSoundKernelIsNotAccused_data() {
        QTest::addColumn<QString>("path");
        QCOMPARE(kernels().size(), 10);
        for (const QFileInfo& file : kernels()) QTest::newRow(qPrintable(file.baseName())) << file.filePath();
    }
    void aSoundKernelIsNotAccused() {
        QFETCH(QString, path);
        Machine machine;
        machine.add(RealDriver::Pocl);
        machine.add(RealDriver::Oclgrind);
        const KernelRun run(machine, path, wordsOf(readFile(path)));
        VERIFY_GIST(run, "agree");
        QCOMPARE(run["referee"].toString(), "whole");
        QCOMPARE(run.row("PoCL")["agrees"], true);
    }

    void aFaultIsFoundInItsLine_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("id");
        QTest::addColumn<QList<int>>("right");
        static const QRegularExpression plant(R"(//! (\w+):(.*?)(?=//|$))");
        for (const QFileInfo& file : kernels()) {
            const QStringList lines = QString(readFile(file.filePath())).split('\n');
            for (int at = 0; at < lines.size(); ++at) {
                for (const auto& fault : plant.globalMatch(lines[at])) {
                    QList<int> right;
                    for (int i = 0; i < lines.size(); ++i) {
                        if (lines[i].contains("//@ " + fault.captured(1))) right << i + 1;
                    }
                    QStringList planted = lines;
                    planted[at] = fault.captured(2);
                    QTest::newRow(qPrintable(file.baseName() + " " + fault.captured(1)))
                        << planted.join('\n') << fault.captured(1) << (right.empty() ? QList{at + 1} : right);
                }
            }
        }
    }
    void aFaultIsFoundInItsLine() {
        QFETCH(QString, source);
        QFETCH(QString, id);
        QFETCH(QList<int>, right);
        Machine machine;
        machine.add(RealDriver::Oclgrind);
        const KernelRun run(machine, source, wordsOf(source));
        QCOMPARE(run["verdict"].toString(), "kernel_fault");
        VERIFY_MEMBER(run["diagnoses"][0], "id", id);
        const QList<int> found = run.lines(id);
        QVERIFY2(std::ranges::find_first_of(found, right) != found.end(), run.out);
    }
};

}  // namespace

QTEST_GUILESS_MAIN(PlantedFaultsTest)
#include "planted_faults_test.moc"

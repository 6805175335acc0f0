// Other people's reports, past runs and other machines, in the real window.

#include <QClipboard>
#include <QComboBox>
#include <QMimeData>
#include <ranges>

#include "tests/support/ssh_server.h"
#include "tests/ui/driving.h"

using namespace clscope;
using namespace clscope::ui;
using namespace clscope::test;

namespace {

constexpr const char* listing =
    "> CL_DEVICE_NAME: Somebody's Mac\n> CL_DEVICE_VENDOR: Intel\n> CL_DEVICE_MAX_WORK_GROUP_SIZE: 1\n";

bool runsChecks(MainWindow& window) {
    if (!explores(window)) return false;
    window.run(Work::Checks);
    return settles(window);
}

class SourcesTest : public QObject {
    Q_OBJECT

private slots:
    void init() {
        data_.emplace();
        keepUserFilesIn(data_->path());
    }

    void aPasteGetsFindingsAndAColumnBesideTheLocalDevice() {
        Machine machine;
        machine.addFaulty("");
        MainWindow window(settingsOn(machine));
        QVERIFY(explores(window));
        QGuiApplication::clipboard()->setText(listing);
        window.showPage("benchmarks");
        QVERIFY(click(window, "Paste"));
        VERIFY_CONTAINS(visibleText(window), "1 device listed");
        QVERIFY(includes(window.report().findings | std::views::transform(&Finding::id),
                         "device.small_work_group"));
        QVERIFY(!click(window, "Run all"));
        window.showPage("capabilities");
        const auto& columns = tableOn(window, "capabilities").columns;
        QCOMPARE(columns.size(), 2);
        QVERIFY(columns[0].label.starts_with("Somebody's Mac") && columns[1].label.ends_with("This machine"));

        choose(window, "Close Report", {});
        QCOMPARE(window.report().devices.at(0).text("CL_DEVICE_NAME"), "Faulty device");
    }

    void whatIsNoListingIsRefusedAndCostsNothing() {
        const Machine machine;
        MainWindow window(settingsOn(machine));
        QVERIFY(explores(window));
        const Report before = window.report();
        QGuiApplication::clipboard()->setText("Dear all, my GPU is not found.");
        QVERIFY(click(window, "Paste"));
        VERIFY_CONTAINS(visibleText(window), "Cannot open the pasted text");
        QVERIFY(window.report() == before);
    }

    void droppedReportsOfAClusterAreSorted() {
        Machine usual;
        Machine odd;
        usual.addFaulty("");
        odd.addFaulty("no_images");
        const QByteArray json = usual.run({"--json", "-"}).out;
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(usual.write("n1.json", json)),
                       QUrl::fromLocalFile(usual.write("n2.json", odd.run({"--json", "-"}).out)),
                       QUrl::fromLocalFile(usual.write("n3.json", json))});
        MainWindow window(settingsOn(usual));
        window.show();
        QDragEnterEvent enter({}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QDropEvent drop({}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QVERIFY(QApplication::sendEvent(&window, &enter) && QApplication::sendEvent(&window, &drop));
        window.showPage("compare");
        VERIFY_CONTAINS(visibleText(window), "1 of 3 reports is odd");
        VERIFY_CONTAINS(visibleText(window), "Odd: n2.json");
    }

    void oneClickShowsWhatAnUpdateChanged() {
        Machine machine;
        machine.addFaulty("no_images opencl_1_1 never_runs");
        MainWindow window(settingsOn(machine));
        QVERIFY(runsChecks(window));
        // Later starts under the same driver add nothing, and do not hide the run that has results.
        QVERIFY(explores(window));
        QCOMPARE(History().entries().size(), 2);

        machine.addFaulty("no_images broken_compiler");
        QVERIFY(runsChecks(window));
        window.showPage("compare");
        QVERIFY(click(window, "What did the driver update change"));
        VERIFY_CONTAINS(window.findChild<QComboBox*>()->currentText(), "Checks");
        QVERIFY(includes(tableOn(window, "compare").rows | std::views::transform(&present::Row::key),
                         "CL_DEVICE_VERSION"));
    }

    void aRunIsRenamedAndDeletedAndNothingElseSuffers() {
        History history;
        History secondWindow;
        for (History* each : {&history, &secondWindow}) QVERIFY(each->keep({}, "Checks", "{}"));
        writeFile(QString::fromStdString(history.folder() + "/damaged.json"), "{\"format\": ");
        auto entries = history.entries();
        QCOMPARE(entries.size(), 3);
        const HistoryEntry run = *std::ranges::find(entries, "Checks, no device", &HistoryEntry::name);

        const std::string name = "../before: 100% \"old\" <b>ü";
        QVERIFY(history.rename(run, name));
        QVERIFY(!secondWindow.rename(run, "too late"));
        entries = secondWindow.entries();
        const auto renamed = std::ranges::find(entries, name, &HistoryEntry::name);
        QVERIFY(renamed != entries.end() && renamed->when == run.when);
        QVERIFY(!history.rename(*renamed, " ") && !history.rename(*renamed, std::string(300, 'x')));
        QVERIFY(history.remove(*renamed));
        QCOMPARE(secondWindow.entries().size(), 2);
    }

    void aDamagedRunSaysSoWhenItIsCompared() {
        writeFile(QString::fromStdString(History().folder() + "/damaged.json"), "{\"format\": ");
        const Machine machine;
        MainWindow window(settingsOn(machine));
        QVERIFY(explores(window));
        window.showPage("compare");
        VERIFY_CONTAINS(visibleText(window), "That run cannot be read");
    }

    void aRunThatCannotBeKeptStaysOpenAndSaysSo() {
        writeFile(data_->filePath("file"), "");
        keepUserFilesIn(data_->filePath("file"));
        Machine machine;
        machine.addFaulty("never_runs");
        MainWindow window(settingsOn(machine));
        QVERIFY(runsChecks(window));
        VERIFY_CONTAINS(visibleText(window), "could not be kept in the history");
        QVERIFY(!window.report().devices.at(0).checks.empty());
    }

    void anotherMachineShowsLiveAndCancels() {
        if (!SshServer::isInstalled()) QSKIP("OpenSSH's server and client are not both installed.");
        const Machine local;
        Machine remote;
        remote.addFaulty("hang:run");
        const SshServer server(remote);
        server.installCli();
        qputenv("PATH", server.clientPath().toUtf8());
        MainWindow window(settingsOn(local));
        window.show();
        window.exploreOverSsh({.host = "node"});
        QVERIFY(settles(window));
        QCOMPARE(window.report().devices.size(), 1);
        QVERIFY(click(window, "Run all"));
        QVERIFY(QTest::qWaitFor([&] { return visibleText(window).contains("Checking Faulty device"); },
                                patience));
        QVERIFY(click(window, "Cancel") && settles(window));
        QVERIFY(!window.report().complete && window.report().devices.size() == 1);
        QVERIFY(QTest::qWaitFor([&] { return remote.processCount() == 0; }, patience));

        window.exploreOverSsh({.host = "down"});
        QVERIFY(settles(window));
        VERIFY_CONTAINS(visibleText(window), "down is unreachable");
        QCOMPARE(window.findChild<SourceList*>()->count(), 2);
    }

private:
    std::optional<QTemporaryDir> data_;
};

}  // namespace

QTEST_MAIN(SourcesTest)
#include "sources_test.moc"

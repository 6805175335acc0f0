// Drives the real window, with real workers behind it.

#include <QClipboard>
#include <clocale>

#include "core/base/units.h"
#include "core/formats/privacy/privacy.h"
#include "core/formats/zip/zip.h"
#include "core/present/overview.h"
#include "tests/ui/driving.h"

using namespace clscope;
using namespace clscope::ui;
using namespace clscope::test;

namespace {

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { keepUserFilesIn(data_.path()); }

    void isDrawnAndCancelsWhileADriverHangs() {
        Machine machine;
        machine.addFaulty("hang:load");
        machine.add(RealDriver::Pocl);
        supervisor::Settings settings = settingsOn(machine);
        settings.deadlines.query = 600;
        MainWindow window(settings);
        window.show();
        window.explore();
        QVERIFY(QTest::qWaitForWindowExposed(&window));
        QVERIFY(QTest::qWaitFor([&] { return machine.hasHung() && window.report().devices.size() == 1; },
                                patience));
        QVERIFY(window.busy());
        QVERIFY(click(window, "Cancel"));
        QVERIFY(settles(window));
        QVERIFY(!window.report().complete);
        QCOMPARE(window.report().devices.size(), 1);
        QCOMPARE(machine.processCount(), 0);
    }

    void closingKeepsThePartialRunAndLeavesNoProcess() {
        Machine machine;
        machine.addFaulty("hang:run");
        MainWindow window(settingsOn(machine));
        QVERIFY(explores(window));
        QVERIFY(click(window, "Run all"));
        QVERIFY(QTest::qWaitFor([&] { return machine.hasHung(); }, patience));
        window.close();
        QCOMPARE(machine.processCount(), 0);

        MainWindow next(settingsOn(machine));
        QVERIFY(next.open({History().entries().at(0).path}));
        QVERIFY(!next.report().complete);
        QVERIFY(next.report() == analysis::anonymised(window.report()));
    }

    void withNoDriverItSaysWhatToInstall() {
        const Machine machine;
        MainWindow window(settingsOn(machine));
        QVERIFY(explores(window));
        QVERIFY(visibleText(window).contains("No OpenCL device was found"));
        QVERIFY(visibleText(window).contains("PoCL gives a device"));
        QVERIFY(!click(window, "Run all"));
    }

    void manyDevicesHideNeitherAnErrorNorAChip() {
        Machine machine;
        machine.addFaulty("many_devices");
        machine.addIcd("gone", "libgone.so");
        MainWindow window(settingsOn(machine));
        QVERIFY(explores(window));
        // The error is not below 64 cards.
        QVERIFY(std::holds_alternative<present::Notice>(present::overview(window.report()).at(1)));
        window.showPage("checks");
        choose(window, "Faulty device 63", {});
        QCOMPARE(tableOn(window, "checks").columns.size(), 63);
        QVERIFY(!tableOn(window, "checks").columns.back().label.starts_with("Faulty device 63"));
    }

    void searchNarrowsTheMatrix() {
        Machine machine;
        machine.add(RealDriver::Pocl);
        MainWindow window(settingsOn(machine));
        QVERIFY(explores(window));
        window.showPage("capabilities");
        const auto* page = window.findChild<QWidget*>("capabilities");
        const present::Table& table = page->findChild<MatrixView*>()->tableModel().table();
        QVERIFY(table.rows.size() > 100);
        QTest::keyClicks(page->findChild<QLineEdit*>(), "cl_device_max_work_group_size");
        QCOMPARE(table.rows.size(), 1);
        QCOMPARE(table.rows[0].label, "Max work-group size");
    }

    void runsExportsAndReopensUnderAGermanLocale() {
        if (!std::setlocale(LC_ALL, "de_DE.UTF-8")) QSKIP("The locale de_DE.UTF-8 is not installed.");
        QLocale::setDefault(QLocale::German);
        QCOMPARE(std::to_string(1.5).substr(0, 3), "1,5");
        Machine machine;
        if (machine.add(RealDriver::Rusticl).isEmpty()) QSKIP("Rusticl is not installed.");
        MainWindow window(settingsOn(machine));
        QVERIFY(explores(window));
        QVERIFY(window.report().devices.at(0).checks.empty());
        QVERIFY(click(window, "Run all"));
        QVERIFY(settles(window));
        QVERIFY(window.report().complete);
        QVERIFY(window.report().devices[0].figure("compute.fp32") > 0);

        QVERIFY(visibleText(window).contains("fails to finish a long loop"));
        QVERIFY(click(window, "Details"));
        QVERIFY(visibleText(window).contains("stops after 65,535"));
        window.showPage("benchmarks");
        QVERIFY(visibleText(window).contains("Roofline"));

        choose(window, "Save a Bug Report", machine.path("bug.zip"));
        for (const char* name : {"issue.md", "screenshot.png", "reproducers/kernel.long_loop"})
            QVERIFY2(test::readFile(machine.path("bug.zip")).contains(name), name);
        for (const auto& [item, file] :
             {std::pair{"Save Report as JSON", "saved.json"}, {"HTML Report", "saved.html"}}) {
            choose(window, item, machine.path(file));
            MainWindow other(settingsOn(machine));
            choose(other, "Open Report", machine.path(file));
            QVERIFY2(other.report() == analysis::anonymised(window.report()), file);
        }
    }

    void theLabNamesTheMistakeAndMendsIt() {
        Machine machine;
        machine.add(RealDriver::Pocl);
        MainWindow window(settingsOn(machine));
        QVERIFY(explores(window));
        window.showPage("lab");
        QVERIFY(click(window, "Build kernel") && settles(window));
        QVERIFY(visibleText(window).contains("the kernel's fault"));

        const auto* page = window.findChild<QWidget*>("lab");
        const auto* log = page->findChild<QListWidget*>();
        const auto messages = log->findItems("4: ", Qt::MatchStartsWith);
        QVERIFY(!messages.empty());
        QTest::mouseClick(log->viewport(), Qt::LeftButton, {},
                          log->visualItemRect(messages[0]).topLeft() + QPoint(4, 4));
        QCOMPARE(page->findChild<QPlainTextEdit*>()->textCursor().blockNumber(), 3);

        QVERIFY(click(window, "Apply the fix") && settles(window));
        QVERIFY(visibleText(window).contains("✓ builds"));
    }

    void theLabLeadsWithTheDeviceThatFails() {
        Machine machine;
        machine.addFaulty("", "Able");
        machine.addFaulty("no_fp64", "Humble");
        MainWindow window(settingsOn(machine));
        QVERIFY(explores(window));
        const QString kernel = machine.write("wide.cl", "kernel void wide(global double* x) { x[0] = 1; }");
        choose(window, "Open Kernel", kernel);
        QVERIFY(click(window, "Build kernel") && settles(window));
        const QString text = visibleText(window);
        VERIFY_CONTAINS(text, "It builds on 1 of 2 devices.");
        QVERIFY(text.indexOf("Humble device") < text.indexOf("Able device"));

        choose(window, "Open Kernel", kernel);
        VERIFY_LACKS(visibleText(window), "Humble device");
    }

    void aFindingsBugReportIsAboutItsDeviceAlone() {
        Machine machine;
        machine.addFaulty("fp64_in_float", "First");
        machine.addFaulty("swapped_channels", "Second");
        const QString saved = machine.write(
            "r.json", machine.run({"check", "--only", "fp64.arithmetic,image.write_2d", "--json", "-"}).out);
        MainWindow window(settingsOn(machine));
        window.show();
        QVERIFY(window.open({saved.toStdString()}));
        const auto savedBy = [&](const std::function<void()>& deed) {
            agreeing(machine.path("bug.zip"), deed);
            const std::string archive = readFile(machine.path("bug.zip")).toStdString();
            QFile::remove(machine.path("bug.zip"));
            return QString::fromStdString(zip::readMember(archive, "issue.md", mebi).value_or(""));
        };
        const QString one = savedBy([&] { click(window, "Save a bug report"); });
        VERIFY_CONTAINS(one.section("##", 1, 1), "First device (First platform) fails to");
        VERIFY_LACKS(one, "Second device");

        window.showPage("checks");
        const QString all = savedBy([&] { click(window, "Save a bug report"); });
        QVERIFY(all.contains("First device") && all.contains("Second device"));
        dynamic_cast<ChecksPage&>(*window.findChild<QWidget*>("checks")).select(1, "image.write_2d");
        const QString selected = savedBy([&] { click(window, "Save a bug report"); });
        QVERIFY(!selected.contains("First device") && selected.contains("Second device"));
    }

    void theKeyboardGoesThroughAPageAsItReads() {
        Machine machine;
        machine.addFaulty("");
        machine.addIcd("gone", "libgone.so");
        MainWindow window(settingsOn(machine));
        QVERIFY(explores(window));
        window.resize(1400, 1400);
        QVERIFY(QTest::qWaitForWindowActive(&window));
        window.findChild<QPushButton*>("chip")->setFocus();
        for (const char* next : {"Run all", "Export ▾", "Screenshot…", "Copy"}) {
            QTest::keyClick(window.focusWidget(), Qt::Key_Tab);
            QCOMPARE(window.focusWidget()->property("text").toString(), next);
        }
        QTest::keyClick(window.focusWidget(), Qt::Key_Return);
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "gone.icd");
        QCOMPARE(window.focusWidget()->property("text").toString(), "Copied");

        QTest::keyClick(&window, Qt::Key_6, Qt::ControlModifier);
        QCOMPARE(window.focusWidget()->accessibleName(), "Kernel source");
    }

    void aHostileNameStaysTextOnEveryPage() {
        Machine machine;
        machine.addFaulty("hostile_name");
        MainWindow window(settingsOn(machine));
        QVERIFY(explores(window));
        QVERIFY(visibleText(window).contains("<script>"));
        for (const char* page :
             {"overview", "capabilities", "checks", "benchmarks", "installation", "lab", "compare"}) {
            window.showPage(page);
            QVERIFY(!visibleText(window).contains('\x1b'));
            for (const QWidget* each : window.findChildren<QWidget*>()) {
                const auto* text = qobject_cast<const QLabel*>(each);
                QVERIFY(!text || !text->text().contains('<') || text->textFormat() == Qt::PlainText);
                QVERIFY(!each->toolTip().contains("<script>"));
            }
        }
    }

    void theProgramSavesAScreenshotOrSaysWhyNot() {
        Machine machine;
        machine.add(RealDriver::Pocl);
        machine.set("QT_QPA_PLATFORM", "offscreen");
        const QString png = machine.path("page.png");
        QCOMPARE(test::runProgram(CLSCOPE_APP, {"--page", "capabilities", "--screenshot", png},
                                  machine.environment())
                     .status,
                 0);
        // The whole matrix, far taller than any window.
        QVERIFY(QImage(png).height() > 2000);

        const test::Run refused =
            test::runProgram(CLSCOPE_APP, {png, "--screenshot", png}, machine.environment());
        QCOMPARE(refused.status, 2);
        QVERIFY(refused.err.contains("Cannot open " + png.toUtf8()));
    }

private:
    QTemporaryDir data_;
};

}  // namespace

QTEST_MAIN(WindowTest)
#include "window_test.moc"

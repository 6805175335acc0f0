// The workspace alone, in an application that cannot have widgets.

#include <QSignalSpy>

#include "core/formats/json/report_json.h"
#include "tests/ui/setting.h"
#include "ui/workspace/sharing.h"

using namespace clscope;
using namespace clscope::ui;
using namespace clscope::test;

namespace {

using Indexes = std::vector<std::size_t>;

Strings namesIn(const Workspace& workspace) {
    Strings names;
    for (const auto& source : workspace.sources()) names.push_back(source->name);
    return names;
}

/// A file of a machine whose owner is known.
std::string savedReport(const Machine& machine, const QString& name, std::size_t devices = 1) {
    Report report{.host = {.name = "rig7", .user = "zelda", .home = "/users/zelda"}, .platforms = {{}}};
    for (std::size_t index = 0; index < devices; ++index) report.devices.emplace_back().listIndex = index;
    return machine.write(name, QByteArray::fromStdString(json::writeReport(report, false))).toStdString();
}

class WorkspaceTest : public QObject {
    Q_OBJECT

private slots:
    void init() {
        data_.emplace();
        keepUserFilesIn(data_->path());
    }

    void opensWhatItCanAndClosesAllButThisMachine() {
        const Machine machine;
        Workspace workspace(settingsOn(machine));
        const std::string first = savedReport(machine, "a/r.json");
        const Result<> opened = workspace.open({first, "/no/such.json", savedReport(machine, "b/r.json")});
        QVERIFY(!opened && contains(opened.error(), "/no/such.json"));
        QCOMPARE(namesIn(workspace), (Strings{"This machine", "r.json", "r.json 2"}));
        QCOMPARE(workspace.current()->path, first);
        QVERIFY(includes(workspace.inputs(), first) && !workspace.canRun());

        workspace.closeCurrent();
        QCOMPARE(workspace.current()->name, "r.json 2");
        QVERIFY(!workspace.busy() && !includes(workspace.inputs(), first));
        workspace.closeCurrent();
        QVERIFY(workspace.busy() && settles(workspace) && workspace.report().complete);
        workspace.closeCurrent();
        QCOMPARE(namesIn(workspace), Strings{"This machine"});
    }

    void eachSourceKeepsItsDevicesAndOneStaysOn() {
        const Machine machine;
        Workspace workspace(settingsOn(machine));
        QVERIFY(workspace.open({savedReport(machine, "three.json", 3), savedReport(machine, "two.json", 2)}));
        workspace.selectCheck(CheckChoice::of(workspace.report(), 2, "kernel.run"));
        for (const std::size_t device : {0U, 1U, 2U}) workspace.toggleDevice(device);
        QCOMPARE(workspace.chosenDevices(), Indexes{2});
        QCOMPARE(workspace.selectedCheck()->deviceIn(Sharing(workspace).current()), 0U);

        workspace.choose(workspace.sources().at(2));
        QCOMPARE(workspace.chosenDevices(), (Indexes{0, 1}));
        QVERIFY(!workspace.selectedCheck());
        workspace.choose(workspace.sources().at(1));
        QCOMPARE(workspace.chosenDevices(), Indexes{2});
    }

    void aRunFillsItsOwnSourceAndSettlesOnce() {
        Machine machine;
        machine.addFaulty("never_runs", "First");
        machine.addFaulty("never_runs", "Second");
        Workspace workspace(settingsOn(machine));
        QVERIFY(explores(workspace));
        workspace.toggleDevice(0);
        workspace.run(Work::Checks);
        QVERIFY(workspace.open({savedReport(machine, "other.json")}));
        const QSignalSpy arrived(&workspace, &Workspace::resultsArrived);
        const QSignalSpy changed(&workspace, &Workspace::reportChanged);
        QVERIFY(settles(workspace));
        QVERIFY(!arrived.empty());
        QCOMPARE(changed.size(), 1);

        const Source& local = *workspace.sources().front();
        QVERIFY(local.report.devices.at(0).checks.empty() && !local.report.devices.at(1).checks.empty());
        QVERIFY(workspace.report().devices.at(0).checks.empty());
        QCOMPARE(workspace.history().entries().at(0).path, local.path);
    }

    void findingsWaitForTheEndOfADevicesChecks() {
        Machine machine;
        machine.addFaulty("fp64_in_float");
        const jobs::Site site{.settings = settingsOn(machine)};
        const Report explored = jobs::perform(site, {}, jobs::Explore{}).value;
        std::vector<std::size_t> errors;
        const jobs::Tasks tasks{.devices = {0}, .checks = {"fp64.arithmetic", "fp64.math"}};
        const auto outcome = jobs::perform(site, explored, tasks, [&](const Report& soFar) {
            if (soFar.devices[0].check("fp64.arithmetic"))
                errors.push_back(soFar.countFindings(Severity::Error));
        });
        QVERIFY(errors.size() > 1);
        QCOMPARE(errors.front(), 0U);
        QCOMPARE(errors.back(), 2U);
        QCOMPARE(outcome.value.countFindings(Severity::Error), 2U);
    }

    void theLabKnowsWhatItsResultsAreAbout() {
        Machine machine;
        machine.addFaulty("", "Able");
        machine.addFaulty("no_fp64", "Humble");
        Workspace workspace(settingsOn(machine));
        QVERIFY(explores(workspace));
        Lab& lab = workspace.lab();
        const std::string path =
            machine.write("wide.cl", "kernel void wide(global double* x) { x[0] = 1; }").toStdString();
        QVERIFY(lab.open(path) && includes(workspace.inputs(), path));
        workspace.toggleDevice(0);
        lab.build();
        QVERIFY(settles(workspace));
        QCOMPARE(lab.results().builds.size(), 1U);
        QCOMPARE(lab.results().builds[0].deviceName, "Humble device");

        QVERIFY(!lab.isStale());
        lab.edit({.text = lab.kernel().text, .options = "-w"});
        QVERIFY(lab.isStale() && !lab.open("/no/such.cl") && !lab.results().builds.empty());
        QVERIFY(lab.open(path) && lab.results().builds.empty());
    }

    void whatIsSharedNamesNobodyUnlessAsked() {
        const Machine machine;
        Workspace workspace(settingsOn(machine));
        QVERIFY(workspace.open({savedReport(machine, "r.json")}));
        QVERIFY(workspace.history().keep({}, "Checks", "ada@10.1.2.3", "{}"));
        const std::string secret = "/users/zelda/k.cl of zelda on rig7, ada@10.1.2.3; 10 GB/s";
        const auto blocksWith = [](const std::string& text) {
            using namespace present;
            const Column device{text};
            return Document{Heading{text},
                            paragraph(text),
                            Code{text},
                            Facts{{{text, text}}},
                            Table{text, {device}, {{text, text, text, text, {{text}}}}},
                            Tree{{{0, {text}, text}}},
                            Notice{.summary = text, .evidence = text, .fix = text, .command = text},
                            Cards{{{device, {text}}}},
                            Bars{.bars = {{device, {text}, text}}},
                            Chart{.caption = text, .curves = {{device}}}};
        };
        QVERIFY(Sharing(workspace).document(blocksWith(secret)) ==
                blocksWith("~/k.cl of USER on HOST, HOST-1; 10 GB/s"));
        QCOMPARE(Sharing(workspace).value(KernelSource{.options = "-I/users/zelda/x"}).options, "-I~/x");
        const present::Table identifiers{.rows = {{.key = "CL_DEVICE_LUID"}}};
        QVERIFY(Sharing(workspace).table(identifiers).rows.empty());

        workspace.identify(true);
        QVERIFY(Sharing(workspace).document(blocksWith(secret)) == blocksWith(secret));
        QVERIFY(Sharing(workspace).table(identifiers) == identifiers);
        QCOMPARE(Sharing(workspace).current().host.user, "zelda");
    }

    void aRunIsRenamedAndDeletedAndNothingElseSuffers() {
        History history;
        History secondWindow;
        for (History* each : {&history, &secondWindow}) QVERIFY(each->keep({}, "Checks", "", "{}"));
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

private:
    std::optional<QTemporaryDir> data_;
};

}  // namespace

QTEST_GUILESS_MAIN(WorkspaceTest)
#include "workspace_test.moc"

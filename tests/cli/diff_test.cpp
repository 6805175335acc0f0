// diff, and select on a file.

#include <QTest>

#include "tests/support/machine.h"

using namespace clscope::test;

namespace {

/// Saves a command's report in `folder`, as `name`.
QString saved(const Machine& machine, const QStringList& command, const Machine& folder,
              const QString& name) {
    return folder.write(name, machine.run(command + QStringList{"--json", "-"}).out);
}

class DiffTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        for (const auto& [name, faults] : {std::pair{"good.json", ""},
                                           {"again.json", ""},
                                           {"liar.json", "fp64_in_float"},
                                           {"hostile.json", "hostile_name"}}) {
            const Machine machine;
            machine.addFaulty(faults);
            saved(machine, {"check", "--only", "fp64.arithmetic"}, here_, name);
        }
    }

    void twoRunsOnRealDriversAreAlike() {
        Machine machine;
        for (const auto driver :
             {RealDriver::Pocl, RealDriver::Rusticl, RealDriver::Clover, RealDriver::Oclgrind})
            machine.add(driver);
        const QStringList command{"check", "--only", "kernel.run,kernel.vector_load"};
        const Run run = machine.run(
            {"diff", saved(machine, command, machine, "a.json"), saved(machine, command, machine, "b.json")});
        VERIFY_STATUS(run, 0);
        VERIFY_CONTAINS(run.out, "2 checks");
    }

    void pocl7MendsHalfFloatImages() {
        Machine before;
        Machine after;
        before.add(RealDriver::Pocl);
        if (after.add(RealDriver::Pocl7).isEmpty()) QSKIP("CLSCOPE_TEST_POCL7 is not set.");
        const QStringList command{"check", "--only", "image.formats"};
        const Run run = here_.run({"diff", saved(before, command, here_, "3.json"),
                                   saved(after, command, here_, "7.json"), "--csv", "-"});
        VERIFY_STATUS(run, 1);
        VERIFY_CONTAINS(run.out, "image.formats,CL_R CL_HALF_FLOAT,broken,works");
        VERIFY_CONTAINS(run.out, "CL_DRIVER_VERSION");
    }

    void aChangedVerdictIsNamed() {
        const Run run = here_.run({"diff", here_.path("good.json"), "-", "--json", "-"},
                                  readFile(here_.path("liar.json")));
        VERIFY_STATUS(run, 1);
        QCOMPARE(texts(withId(parseJson(run.out)["differences"], "fp64.arithmetic")["values"]),
                 (QStringList{"works", "broken"}));
        QCOMPARE(parseJson(run.out)["outliers"], QJsonArray());
    }

    void theOddFileIsNamedEvenBesideADamagedOne() {
        QStringList arguments{"diff",
                              "--json",
                              "-",
                              here_.path("good.json"),
                              here_.path("liar.json"),
                              here_.path("again.json")};
        VERIFY_STATUS(here_.run(arguments), 1);
        const Run run = here_.run(arguments << here_.write("dead.json", ""));
        VERIFY_STATUS(run, 2);
        VERIFY_CONTAINS(run.err, "dead.json: it is empty");
        QCOMPARE(texts(parseJson(run.out)["outliers"]), QStringList{here_.path("liar.json")});
    }

    void aHostileNameStaysText() {
        const QStringList arguments{"diff", here_.path("good.json"), here_.path("hostile.json"), "--pair",
                                    "0=0"};
        VERIFY_LACKS(here_.run(arguments).out, "\x1b");
        const QByteArray html = here_.run(arguments + QStringList{"--html", "-"}).out;
        VERIFY_CONTAINS(html, "&lt;script&gt;");
        VERIFY_LACKS(html, "<script");
    }

    void aLongValueDoesNotPushTheOthersAside() {
        const QByteArray name(200, 'x');
        const QByteArray renamed = readFile(here_.path("liar.json")).replace("Faulty device", name);
        const QString text = here_.run({"diff", "-", here_.path("good.json"), "--pair", "0=0"}, renamed).out;
        VERIFY_CONTAINS(text, name + "\n");
        VERIFY_CONTAINS(text, "broken  ✓ works");
    }

    void badUsageIsRefused() {
        const QString good = here_.path("good.json");
        for (const auto& [arguments, words] : std::initializer_list<std::pair<QStringList, QString>>{
                 {{good}, "at least two"},
                 {{"-", "-"}, "Only one file"},
                 {{good, "absent.json"}, "absent.json"},
                 {{good, good, "--pair", "0"}, "--pair 0=1"},
                 {{good, good, "--pair", "0=5"}, "No device matches"},
                 {{good, good, good, "--pair", "0=0"}, "exactly two"},
                 {{good, good, "--device", "nothing"}, "matches --device"}}) {
            const Run run = here_.run(QStringList{"diff"} + arguments);
            VERIFY_STATUS(run, 2);
            VERIFY_CONTAINS(run.err, words);
        }
    }

    void selectTakesAFile() {
        VERIFY_STATUS(here_.run({"select", "--require", "fp64", here_.path("good.json")}), 0);
        VERIFY_STATUS(here_.run({"select", "--require", "memory>=9000GiB", here_.path("good.json")}), 1);
        VERIFY_STATUS(here_.run({"select", "--require", "fp64", "--verify", here_.path("liar.json")}), 1);
    }

private:
    Machine here_;
};

}  // namespace

QTEST_GUILESS_MAIN(DiffTest)
#include "diff_test.moc"

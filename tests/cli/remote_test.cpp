// --ssh, against a real sshd on loopback.

#include <QTest>
#include <csignal>

#include "tests/support/kernel_run.h"
#include "tests/support/ssh_server.h"

using namespace clscope::test;

namespace {

constexpr int patience = 120'000;

/// A machine with no driver of its own, and one that it can reach.
struct TwoMachines {
    explicit TwoMachines(const QString& faults, bool withCli = true) {
        remote.addFaulty(faults);
        server.emplace(remote);
        if (withCli) server->installCli();
        local.set("PATH", server->clientPath());
    }

    Machine local;
    Machine remote;
    std::optional<SshServer> server;
};

class RemoteTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        if (!SshServer::isInstalled()) QSKIP("OpenSSH's server and client are not both installed.");
        QCOMPARE(TwoMachines("").server->error(), "");
    }

    void cleanupTestCase() { QCOMPARE(schemaViolations(), ""); }

    void aProgramIsTracedThere() {
        const TwoMachines both("");
        const Run sound = both.local.run({"trace", "--ssh", "node", "--", mistakesProgram(), "sound"});
        VERIFY_STATUS(sound, 0);
        QCOMPARE(sound.out, "189\n");
        const JsonReport wrong(
            both.local.run({"trace", "--ssh", "node", "--json", "-", "--", mistakesProgram(), "outOfRange"}));
        VERIFY_STATUS(wrong, 1);
        VERIFY_MEMBER(wrong.finding("call.out_of_range"), "severity", "error");
    }

    void checksRunThereAndAreJudgedHere() {
        const TwoMachines two("fp64_in_float junk");
        const JsonReport report = two.local.report({"check", "--ssh", "node", "--only", "fp64.arithmetic"});
        VERIFY_STATUS(report, 1);
        QCOMPARE(report["complete"], true);
        VERIFY_MEMBER(withId(report.device("Faulty")["checks"], "fp64.arithmetic"), "verdict", "broken");
        QVERIFY(report["host"]["name"].isUndefined());
        QCOMPARE(report.device("Faulty")["properties"],
                 two.remote.report({"list"}).device("Faulty")["properties"]);
    }

    void aKernelIsBuiltThere() {
        const TwoMachines two("no_fp64", false);
        // A path that a shell would take apart.
        const QString path = two.remote.path("it's $HOME; here");
        QVERIFY(QFile::link(CLSCOPE_CLI, path));
        const Run run = two.local.run({"build", "-", "--ssh", "node", "--remote-cli", path, "--json", "-"},
                                      "__kernel void k(__global double* x) { x[0] = 1; }");
        VERIFY_STATUS(run, 1);
        QCOMPARE(texts(parseJson(run.out)["builds"][0]["diagnoses"], "id"), QStringList{"fp64_unsupported"});
    }

    void aKernelRunsThereWithItsDataAndHeaders() {
        const TwoMachines two("");
        two.local.write("step.h", "#define STEP 2\n");
        const QString data = two.local.write("in.bin", bytesOf<int>({1, 5}));
        const QString source =
            "#include \"step.h\"\nkernel void k(global int* v) { v[get_global_id(0)] += STEP; }";
        const KernelRun run(two.local, source, "--ssh node --global 2 --expect v=3,7 --arg v=@" + data);
        VERIFY_GIST(run, "agree");
        VERIFY_MEMBER(run.row("Faulty"), "state", "ran");
    }

    void eachFailureHasItsOwnWords_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("words");
        QTest::newRow("unreachable") << QStringList{"down"} << "down is unreachable";
        QTest::newRow("password") << QStringList{"locked"} << "locked wants a password";
        QTest::newRow("unknown key") << QStringList{"stranger"} << "does not know stranger";
        QTest::newRow("no program") << QStringList{"node"} << "node lacks clscope-cli";
        QTest::newRow("wrong path") << QStringList{"node", "--remote-cli", "/no/such"}
                                    << "no clscope-cli at /no/such";
        QTest::newRow("not a program") << QStringList{"node", "--remote-cli", "/dev/null"} << "cannot be run";
        QTest::newRow("another program")
            << QStringList{"node", "--remote-cli", "/bin/true"} << "without an answer";
    }
    void eachFailureHasItsOwnWords() {
        QFETCH(QStringList, arguments);
        QFETCH(QString, words);
        const Run run = TwoMachines("", false).local.run(QStringList{"list", "--ssh"} + arguments);
        VERIFY_STATUS(run, 2);
        VERIFY_CONTAINS(run.err, words);
    }

    void aHostIsNeverAnOptionOrACommand() {
        const TwoMachines two("");
        const QString touched = two.local.path("touched");
        for (const QString host : {"-oProxyCommand=touch %1", "node; touch %1", "$(touch %1)", "`touch %1`",
                                   "me@-oProxyCommand=%1", "node\ntouch %1", "-E%1"}) {
            const Run run = two.local.run({"list", "--ssh=" + host.arg(touched)});
            VERIFY_STATUS(run, 2);
            VERIFY_CONTAINS(run.err, "is not a host name");
        }
        QVERIFY(!QFile::exists(touched));
    }

    void aCancelKeepsWhatCameAndLeavesNothingRunningThere() {
        const TwoMachines two("hang:run");
        QProcess process;
        two.local.start(process, {"check", "--ssh", "node", "--json", "-"});
        QVERIFY(QTest::qWaitFor([&] { return two.remote.hasHung(); }, patience));
        ::kill(static_cast<pid_t>(process.processId()), SIGINT);
        const JsonReport report(finish(process));
        VERIFY_STATUS(report, 2);
        QCOMPARE(report["complete"], false);
        QCOMPARE(report["devices"].toArray().size(), 1);
        QVERIFY(QTest::qWaitFor([&] { return two.remote.processCount() == 0; }, patience));
    }

    void aLostConnectionKeepsWhatCame() {
        const TwoMachines two("hang:run", false);
        // A talkative login, which tells its process id.
        const QString script =
            two.remote.write("wrapper", QString("#!/bin/sh\necho Welcome\necho $$ > '%1'\nexec '%2' \"$@\"\n")
                                            .arg(two.remote.path("id"), CLSCOPE_CLI)
                                            .toUtf8());
        QFile::setPermissions(script, QFile::ReadOwner | QFile::ExeOwner);
        QProcess process;
        two.local.start(process, {"check", "--ssh", "node", "--remote-cli", script, "--json", "-"});
        QVERIFY(QTest::qWaitFor([&] { return two.remote.hasHung(); }, patience));
        const int id = readFile(two.remote.path("id")).trimmed().toInt();
        QVERIFY(id > 1);
        ::kill(id, SIGKILL);
        const JsonReport report(finish(process));
        VERIFY_STATUS(report, 2);
        VERIFY_CONTAINS(report.err, "connection to node was lost");
        QCOMPARE(report["devices"].toArray().size(), 1);
    }

    void theServerRefusesWhatIsNoOrder() {
        const Machine machine;
        QProcess process;
        machine.start(process, {"--serve"});
        process.write("clscope-remote {\"job\": \"run_tasks\", \"devices\": [7]}\n");
        QVERIFY(process.waitForFinished(patience));
        QCOMPARE(process.exitCode(), 2);
        VERIFY_CONTAINS(process.readAllStandardOutput(), "names a device that its report lacks");
    }

    void aJobThatTheOtherEndLacksIsNamed() {
        const TwoMachines two("", false);
        // To the real server, the order is of a later version.
        const QString script = two.remote.write(
            "wrapper", QString("#!/bin/sh\n{ printf '%s\\n' 'clscope-remote {\"job\": \"divine\"}'; "
                               "read order; read end; } | '%1' \"$@\"\n")
                           .arg(CLSCOPE_CLI)
                           .toUtf8());
        QFile::setPermissions(script, QFile::ReadOwner | QFile::ExeOwner);
        const Run run = two.local.run({"list", "--ssh", "node", "--remote-cli", script});
        VERIFY_STATUS(run, 2);
        VERIFY_CONTAINS(run.err, "on node cannot do the job \"explore\". Copy this version");
        VERIFY_CONTAINS(run.err, "has no job \"divine\". Its jobs are explore, run_tasks");
    }
};

}  // namespace

QTEST_GUILESS_MAIN(RemoteTest)
#include "remote_test.moc"

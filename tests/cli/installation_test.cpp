// Registrations and loaders: why a driver is missing, named with its evidence and a fix.

#include <QFile>
#include <QTest>

#include "tests/support/machine.h"

using namespace clscope::test;

namespace {

/// An ELF file with one byte of its header changed.
QByteArray patched(QByteArray elf, qsizetype offset, char value) {
    elf[offset] = value;
    return elf;
}

QString verdictOfFirstRun(const QJsonValue& device) {
    return toText(withId(device["checks"], "kernel.run")["verdict"]);
}

bool usesOclIcd(const JsonReport& report) {
    return report["loader"]["maker"] == "ocl-icd";
}

class InstallationTest : public QObject {
    Q_OBJECT

private slots:
    void cleanupTestCase() { QCOMPARE(schemaViolations(), ""); }

    void aHealthyMachineHasNoError() {
        Machine machine;
        machine.add(RealDriver::Pocl);
        const JsonReport report = machine.report({"doctor"});
        QCOMPARE(report.errors(), "");
        VERIFY_STATUS(report, 0);
        VERIFY_MEMBER(report["loader"], "state", "ok");
        QCOMPARE(verdictOfFirstRun(report.device("libpocl")), "works");
        QVERIFY(report["installation"]["headers"][0]["path"].toString().endsWith("CL/cl.h"));
    }

    void withNoDriverItSaysWhatToInstall() {
        const Machine machine;
        const JsonReport report = machine.report({"doctor"});
        VERIFY_STATUS(report, 1);
        VERIFY_MEMBER(report.json(), "devices", "[]");
        VERIFY_CONTAINS(report.finding("driver.none")["fix"].toString(), "PoCL");
        const Run listed = machine.run({});
        VERIFY_STATUS(listed, 0);
        VERIFY_CONTAINS(listed.out, "PoCL");
    }

    void badLibraries_data() {
        constexpr qsizetype elfClass = 4;
        constexpr qsizetype elfMachine = 18;
        constexpr char mips = 8;
        const QByteArray plain = readFile(faultLibrary("plain"));
        QTest::addColumn<QByteArray>("library");
        QTest::addColumn<QString>("id");
        QTest::addColumn<QString>("named");
        QTest::newRow("missing") << QByteArray() << "driver.library_missing" << "does not exist";
        QTest::newRow("missing dependency")
            << readFile(faultLibrary("dependent")) << "driver.dependency_missing" << "plain.so";
        QTest::newRow("text") << QByteArray("Not a library.\n").repeated(10) << "driver.not_a_library"
                              << "not a shared library";
        QTest::newRow("cut short") << plain.left(30) << "driver.not_a_library" << "not a shared library";
        QTest::newRow("other word size") << patched(plain, elfClass, sizeof(void*) == 8 ? 1 : 2)
                                         << "driver.wrong_architecture" << "word size";
        QTest::newRow("other processor")
            << patched(plain, elfMachine, mips) << "driver.wrong_architecture" << "processor";
        QTest::newRow("no entry point") << plain << "driver.not_an_icd" << "not an installable OpenCL driver";
    }
    void badLibraries() {
        QFETCH(QByteArray, library);
        QFETCH(QString, id);
        QFETCH(QString, named);
        Machine machine;
        machine.add(RealDriver::Pocl);
        if (!library.isEmpty()) machine.write("a folder/libbad.so", library);
        machine.addIcd("bad", machine.path("a folder/libbad.so"));
        const JsonReport report = machine.report({"doctor"});
        VERIFY_STATUS(report, 1);
        VERIFY_MEMBER(report.driver("bad.icd"), "state", "unloadable");
        const QJsonValue finding = report.finding(id, "bad.icd");
        VERIFY_MEMBER(finding, "severity", "error");
        VERIFY_CONTAINS(finding["summary"].toString(), "libbad.so");
        VERIFY_CONTAINS(finding["summary"].toString(), named);
        QVERIFY(!finding["fix"].toString().isEmpty());
        QCOMPARE(report.errors(), report.errors("bad.icd"));
        QCOMPARE(verdictOfFirstRun(report.device("libpocl")), "works");
    }

    void badIcdFiles_data() {
        QTest::addColumn<QByteArray>("contents");
        QTest::addColumn<QString>("named");
        QTest::newRow("CR") << QByteArray("LIBRARY\r\n") << "CR LF";
        QTest::newRow("trailing space") << QByteArray("LIBRARY \n") << "space";
        QTest::newRow("byte-order mark") << QByteArray("\xEF\xBB\xBFLIBRARY\n") << "byte-order mark";
        QTest::newRow("empty") << QByteArray() << "is empty";
    }
    void badIcdFiles() {
        QFETCH(QByteArray, contents);
        QFETCH(QString, named);
        Machine machine;
        machine.add(RealDriver::Pocl);
        machine.write("vendors/bad.icd", contents.replace("LIBRARY", machine.makeFaulty("").toUtf8()));
        const JsonReport report = machine.report({"doctor"});
        VERIFY_STATUS(report, 1);
        VERIFY_MEMBER(report.driver("bad.icd"), "state", "bad_registration");
        const QJsonValue finding = report.finding("driver.bad_icd_file", "bad.icd");
        VERIFY_CONTAINS(finding["summary"].toString(), named);
        if (!contents.isEmpty()) VERIFY_CONTAINS(finding["evidence"].toString(), "it worked: Faulty device");
        QCOMPARE(report["devices"].toArray().size(), 1);
        QCOMPARE(report.errors(), report.errors("bad.icd"));
        QCOMPARE(verdictOfFirstRun(report.device("libpocl")), "works");
    }

    void aDuplicateIsExploredOnce() {
        Machine machine;
        QVERIFY(QFile::link(machine.add(RealDriver::Pocl), machine.path("link.so")));
        machine.addIcd("twice", machine.path("link.so"));
        const JsonReport report = machine.report({"doctor"});
        QCOMPARE(report.errors(), "");
        VERIFY_MEMBER(report.driver("twice.icd"), "state", "duplicate");
        VERIFY_MEMBER(report.finding("driver.duplicate", "twice.icd"), "severity",
                      usesOclIcd(report) ? "warning" : "note");
        QCOMPARE(report["devices"].toArray().size(), 1);
    }

    void anUnusedDriverIsOnlyANote() {
        Machine machine;
        machine.add(RealDriver::Pocl);
        machine.addFaulty("no_devices");
        const JsonReport report = machine.report({"doctor"});
        QCOMPARE(report.errors(), "");
        VERIFY_MEMBER(report.driver("Faulty"), "state", "no_devices");
        VERIFY_MEMBER(report.finding("driver.no_devices", "Faulty"), "severity", "note");
    }

    void variablesAreJudgedByTheLoaderInUse_data() {
        QTest::addColumn<QString>("variable");
        QTest::addColumn<QString>("value");
        QTest::addColumn<bool>("forOclIcd");
        QTest::newRow("a list of libraries") << "OCL_ICD_FILENAMES" << "Faulty.so" << false;
        QTest::newRow("a library for a folder") << "OCL_ICD_VENDORS" << "Faulty.so" << true;
        QTest::newRow("an .icd file for a folder") << "OCL_ICD_VENDORS" << "other/one.icd" << true;
        QTest::newRow("another default folder") << "OPENCL_VENDOR_PATH" << "other" << true;
    }
    void variablesAreJudgedByTheLoaderInUse() {
        QFETCH(QString, variable);
        QFETCH(QString, value);
        QFETCH(bool, forOclIcd);
        Machine machine;
        machine.write("other/one.icd", machine.makeFaulty("").toUtf8());
        if (variable == "OPENCL_VENDOR_PATH") machine.unset("OCL_ICD_VENDORS");
        machine.set(variable, machine.path(value));
        const JsonReport report = machine.report({"doctor"});
        if (usesOclIcd(report) == forOclIcd) {
            QCOMPARE(verdictOfFirstRun(report.device("Faulty")), "works");
            // The system's loader may stand behind this one, and have the other rules.
            const bool rival =
                texts(report["installation"]["other_loaders"], "maker").contains("ocl-icd") != forOclIcd &&
                !report["installation"]["other_loaders"].toArray().isEmpty();
            QCOMPARE(report.finding("driver.hidden", "Faulty")["summary"].toString().contains("only one of"),
                     rival);
        } else {
            QCOMPARE(report.deviceIndex("Faulty"), -1);
            const QString evidence = report.finding("driver.hidden", "Faulty")["evidence"].toString();
            VERIFY_CONTAINS(evidence, variable);
            VERIFY_CONTAINS(evidence, "it worked: Faulty device");
        }
    }

    void anUnregisteredDriverIsFound() {
        Machine machine;
        machine.makeFaulty("", "lib/libamdocl64");
        machine.set("LD_LIBRARY_PATH", machine.path("lib") + ":" + qEnvironmentVariable("LD_LIBRARY_PATH"));
        const JsonReport report = machine.report({"doctor"});
        VERIFY_MEMBER(report.json(), "devices", "[]");
        const QJsonValue finding = report.finding("driver.hidden", "libamdocl64.so");
        VERIFY_CONTAINS(finding["summary"].toString(), "not registered");
        VERIFY_CONTAINS(finding["evidence"].toString(), "it worked");
    }

    void anOldLoaderHidesNothing_data() {
        QTest::addColumn<QString>("version");
        QTest::addColumn<QString>("lacking");
        QTest::newRow("loader_1_1") << "1.1" << "clRetainDevice";
        QTest::newRow("loader_1_2") << "1.2" << "clSVMAlloc";
    }
    void anOldLoaderHidesNothing() {
        QFETCH(QString, version);
        QFETCH(QString, lacking);
        Machine machine;
        machine.add(RealDriver::Pocl);
        machine.useLoader(readFile(faultLibrary(QTest::currentDataTag())));
        const JsonReport report =
            machine.report({"report", "--only", "kernel.run,image.write_2d,memory.svm"});
        QCOMPARE(report.errors(), "");
        VERIFY_MEMBER(report["loader"], "exports", version);
        const QJsonValue finding = report.finding("loader.outdated");
        VERIFY_MEMBER(finding, "severity", "warning");
        VERIFY_CONTAINS(finding["evidence"].toString(), lacking);
        VERIFY_MEMBER(report.finding("loader.shadowed"), "severity", "warning");
        QCOMPARE(texts(report.device("libpocl")["checks"], "verdict"), QStringList(3, "works"));
        VERIFY_CONTAINS(machine.run({"doctor"}).out, "▲ Loader: OpenCL " + version);
    }

    void withoutALoaderDriversAreExploredDirectly_data() {
        QTest::addColumn<QByteArray>("loader");
        QTest::addColumn<QString>("state");
        QTest::newRow("not a library") << QByteArray("Not a library.\n") << "unusable";
        QTest::newRow("not a loader") << readFile(faultLibrary("plain")) << "unusable";
        QTest::newRow("missing") << QByteArray() << "missing";
    }
    void withoutALoaderDriversAreExploredDirectly() {
        QFETCH(QByteArray, loader);
        QFETCH(QString, state);
        Machine machine;
        machine.add(RealDriver::Pocl);
        machine.addFaulty("icd2_only", "Tagged");
        machine.addFaulty("opencl_1_0", "Old");
        if (loader.isEmpty()) {
            machine.set("LD_PRELOAD", faultLibrary("no_loader"));
        } else {
            machine.useLoader(loader);
        }
        const JsonReport report = machine.report({"doctor"});
        VERIFY_STATUS(report, 1);
        VERIFY_MEMBER(report["loader"], "state", state);
        VERIFY_MEMBER(report.finding("loader.missing"), "severity", "error");
        for (const char* driver : {"libpocl", "Tagged.so", "Old.so"}) {
            QCOMPARE(verdictOfFirstRun(report.device(driver)), "works");
            QCOMPARE(report.errors(driver), "");
        }
    }

    void rusticlWaitsForItsVariable() {
        Machine machine;
        machine.add(RealDriver::Pocl);
        if (machine.add(RealDriver::Rusticl).isEmpty()) QSKIP("Rusticl is not installed.");
        machine.unset("RUSTICL_ENABLE");
        const JsonReport report = machine.report({"doctor"});
        if (report.deviceIndex("Rusticl") >= 0) QSKIP("This Rusticl has a device without the variable.");
        QCOMPARE(report.errors(), "");
        const QJsonValue finding = report.finding("driver.hidden", "Rusticl");
        VERIFY_CONTAINS(finding["summary"].toString(), "RUSTICL_ENABLE");
        VERIFY_CONTAINS(finding["evidence"].toString(), "it worked");
    }

    void intelIsLostInCxxPrograms() {
        Machine machine;
        if (machine.add(RealDriver::Intel).isEmpty()) QSKIP("CLSCOPE_TEST_INTEL names no conda prefix.");
        const JsonReport report = machine.report({"doctor"});
        QCOMPARE(verdictOfFirstRun(report.device("libintelocl")), "works");
        VERIFY_CONTAINS(report.finding("driver.runtime_clash", "libintelocl")["evidence"].toString(),
                        "CXXABI");
    }

    void twoPoclsClash() {
        Machine machine;
        const QString older = machine.add(RealDriver::Pocl);
        const QString newer = machine.add(RealDriver::Pocl7);
        if (newer.isEmpty()) QSKIP("CLSCOPE_TEST_POCL7 names no conda prefix.");
        const JsonReport report = machine.report({"doctor", "--identify"});
        VERIFY_STATUS(report, 1);
        for (const QString& library : {older, newer}) {
            QCOMPARE(verdictOfFirstRun(report.device(library)), "works");
            VERIFY_CONTAINS(report.finding("driver.clash")["summary"].toString(), library);
        }
    }
};

}  // namespace

QTEST_GUILESS_MAIN(InstallationTest)
#include "installation_test.moc"

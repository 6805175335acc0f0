// Real drivers, whose strengths and faults were found beforehand with small C programs.

#include <QRegularExpression>
#include <QTest>
#include <array>
#include <map>
#include <optional>

#include "tests/support/reproducer.h"

using namespace clscope::test;

namespace {

struct KnownDriver {
    RealDriver driver;
    const char* name;
    /// Part of its CL_DRIVER_VERSION. What is expected holds for that release alone.
    const char* release;
};

constexpr std::array<KnownDriver, 4> knownDrivers{{{RealDriver::Pocl, "libpocl", "3.1"},
                                                   {RealDriver::Rusticl, "RusticlOpenCL", "22.3"},
                                                   {RealDriver::Clover, "MesaOpenCL", "22.3"},
                                                   {RealDriver::Oclgrind, "oclgrind", "21.10"}}};

/// Verdicts in the order of knownDrivers.
const std::map<QString, QStringList> knownVerdicts{
    {"kernel.run", {"works", "works", "works", "works"}},
    {"kernel.long_loop", {"works", "broken", "broken", "works"}},
    {"kernel.printf", {"works", "works", "unsupported", "works"}},
    {"kernel.vector_load", {"works", "works", "crashed", "works"}},
    {"workgroup.sweep", {"works", "works", "works", "works"}},
    {"image.write_2d", {"works", "works", "crashed", "works"}},
    {"image.write_3d", {"works", "works", "unsupported", "works"}},
    {"image.read_write", {"works", "unsupported", "unsupported", "unadvertised"}},
    {"image.formats", {"broken", "works", "crashed", "works"}},
    {"fp64.arithmetic", {"works", "unsupported", "works", "works"}},
    {"fp16.arithmetic", {"unsupported", "unsupported", "works", "unsupported"}},
    {"fp16.math", {"unsupported", "unsupported", "broken", "unsupported"}},
    {"atomics.int32", {"works", "works", "crashed", "works"}},
    {"atomics.int64", {"works", "unsupported", "unsupported", "works"}},
    {"subgroups.reduce", {"unsupported", "unsupported", "unsupported", "unsupported"}},
    {"memory.svm", {"works", "unsupported", "unsupported", "unsupported"}},
    {"timer.profiling", {"works", "broken", "works", "works"}},
    {"language.cpp", {"unsupported", "unsupported", "unsupported", "unsupported"}},
    {"language.spirv", {"unsupported", "unsupported", "works", "unsupported"}},
};

/// The words and numbers of a value, in decimal and in order, however it was punctuated.
QStringList wordsOf(const QString& value) {
    static const QRegularExpression separators(R"([\s|;:]+)");
    QStringList words = value.split(separators, Qt::SkipEmptyParts);
    for (QString& word : words) {
        if (word.startsWith("0x")) word = QString::number(word.toULongLong(nullptr, 16));
    }
    // clinfo prints an empty list of properties so.
    words.removeAll("CL_NONE");
    words.sort();
    return words;
}

QString asClinfoPrints(const QJsonValue& value) {
    if (value.isBool()) return value.toBool() ? "CL_TRUE" : "CL_FALSE";
    if (value.isObject()) {
        const QStringList parts = value["version"].toString().split('.');
        const uint packed =
            (parts.value(0).toUInt() << 22U) | (parts.value(1).toUInt() << 12U) | parts.value(2).toUInt();
        return value["name"].toString() + ":" + QString::number(packed);
    }
    if (!value.isArray()) return toText(value);
    QStringList elements;
    for (const QJsonValue element : value.toArray()) elements.append(asClinfoPrints(element));
    return elements.join(' ');
}

/// What is wrong with our answer for a property that clinfo printed; empty if nothing is.
QString disagreement(const QJsonValue& owner, const QString& name, const QString& printed) {
    QJsonValue ours = owner["properties"][name];
    if (ours.isUndefined() && name.endsWith("_KHR")) ours = owner["properties"][name.chopped(4)];
    if (ours.isUndefined() && name == "CL_DEVICE_QUEUE_PROPERTIES")
        ours = owner["properties"]["CL_DEVICE_QUEUE_ON_HOST_PROPERTIES"];
    QStringList words = wordsOf(asClinfoPrints(ours));
    // clinfo shows this bit only for single precision, where alone it has a meaning.
    if (name != "CL_DEVICE_SINGLE_FP_CONFIG") words.removeAll("CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT");
    const bool refused = printed.startsWith('<');
    // A CPU's clock is read anew by each process.
    const bool same = name == "CL_DEVICE_MAX_CLOCK_FREQUENCY" || words == wordsOf(printed);
    if (refused ? ours.isUndefined() : !ours.isUndefined() && same) return {};
    return name + ": clinfo has " + printed + ", and clscope " + toText(ours) + "\n";
}

#define SKIP_UNLESS_KNOWN(index) \
    if (!isKnownRelease(index)) QSKIP("That release of the driver is not installed.")

class RealDriversTest : public QObject {
    Q_OBJECT

private slots:
    void cleanupTestCase() { QCOMPARE(schemaViolations(), ""); }

    void oneReportFinishesWithAllRegistered() {
        VERIFY_STATUS(together(), 0);
        VERIFY_MEMBER(together().json(), "complete", "true");
        for (const KnownDriver& known : knownDrivers) {
            if (!libraryOf(known.driver).isEmpty())
                VERIFY_MEMBER(together().driver(known.name), "state", "ok");
        }
    }

    void verdictsAreAsKnown_data() {
        QTest::addColumn<int>("index");
        QTest::addColumn<QString>("check");
        QTest::addColumn<QString>("verdict");
        for (const auto& [check, verdicts] : knownVerdicts) {
            for (int i = 0; i < verdicts.size(); ++i)
                QTest::newRow(qPrintable(check + " on " + knownDrivers.at(i).name))
                    << i << check << verdicts[i];
        }
    }
    void verdictsAreAsKnown() {
        QFETCH(int, index);
        QFETCH(QString, check);
        QFETCH(QString, verdict);
        SKIP_UNLESS_KNOWN(index);
        const QJsonValue result = withId(device(index)["checks"], check);
        QVERIFY2(result["verdict"] == verdict,
                 qPrintable(toText(result["verdict"]) + ": " + toText(result["detail"])));
    }

    void measurementsAreAsKnown_data() {
        QTest::addColumn<int>("index");
        QTest::addColumn<QString>("largestGroup");
        QTest::addColumn<QString>("wrongFormats");
        QTest::addColumn<bool>("timerIsBroken");
        QTest::newRow("PoCL") << 0 << "4096" << "8 of 44" << false;
        QTest::newRow("Rusticl") << 1 << "1024" << "0 of 21" << true;
        QTest::newRow("Clover") << 2 << "1024" << "" << false;
        QTest::newRow("Oclgrind") << 3 << "1024" << "0 of 104" << false;
    }
    void measurementsAreAsKnown() {
        QFETCH(int, index);
        QFETCH(QString, largestGroup);
        QFETCH(QString, wrongFormats);
        QFETCH(bool, timerIsBroken);
        SKIP_UNLESS_KNOWN(index);
        const QJsonValue checks = device(index)["checks"];
        VERIFY_MEMBER(withId(checks, "workgroup.sweep")["measured"], "largest_working", largestGroup);
        const QJsonValue formats = withId(checks, "image.formats")["measured"];
        if (!wrongFormats.isEmpty())
            QCOMPARE(toText(formats["wrong"]) + " of " + toText(formats["listed"]), wrongFormats);
        const QJsonValue figure = withId(device(index)["benchmarks"], "compute.fp32");
        VERIFY_MEMBER(figure, "state", "measured");
        // On a busy machine, the host's clock may be preferred to a sound timer too.
        if (timerIsBroken) VERIFY_MEMBER(figure, "timer", "host");
    }

    void eachFaultHasAReproducerThatShowsIt_data() {
        QTest::addColumn<int>("index");
        QTest::addColumn<QString>("check");
        for (const auto& [check, verdicts] : knownVerdicts) {
            for (int i = 0; i < verdicts.size(); ++i) {
                if (verdicts[i] == "broken" || verdicts[i] == "crashed")
                    QTest::newRow(qPrintable(check + " on " + knownDrivers.at(i).name)) << i << check;
            }
        }
    }
    void eachFaultHasAReproducerThatShowsIt() {
        QFETCH(int, index);
        QFETCH(QString, check);
        SKIP_UNLESS_KNOWN(index);
        const QStringList sources = reproducersFor(index, check);
        QCOMPARE(sources.size(), withId(device(index)["checks"], check)["failures"].toArray().size());
        QVERIFY(!sources.isEmpty());
        for (const QString& source : sources) {
            VERIFY_STATUS(compileReproducer(source), 0);
            VERIFY_STATUS(runReproducer(machine_, source), 1);
            if (knownVerdicts.at(check).front() == "works")
                VERIFY_STATUS(runReproducer(machine_, source, "PoCL"), 0);
        }
    }

    void theHalfFloatReproducerPassesOnANewerPocl() {
        Machine newer;
        if (newer.add(RealDriver::Pocl7).isEmpty()) QSKIP("CLSCOPE_TEST_POCL7 names no conda prefix.");
        SKIP_UNLESS_KNOWN(0);
        const QStringList sources = reproducersFor(0, "image.formats").filter("CL_R_CL_HALF_FLOAT");
        QCOMPARE(sources.size(), 1);
        VERIFY_STATUS(compileReproducer(sources.front()), 0);
        VERIFY_STATUS(runReproducer(newer, sources.front(), "PoCL 7"), 0);
    }

    void intelIsNotAccused() {
        Machine machine;
        if (machine.add(RealDriver::Intel).isEmpty()) QSKIP("CLSCOPE_TEST_INTEL names no conda prefix.");
        const JsonReport report = machine.report({"check"});
        QCOMPARE(accusations(report.device("libintelocl")), "");
        VERIFY_STATUS(report, 0);
        VERIFY_MEMBER(withId(report.device("libintelocl")["checks"], "language.spirv"), "verdict", "works");
    }

    void poclPassesTheRemainingChecks() {
        Machine machine;
        machine.add(RealDriver::Pocl);
        const JsonReport report =
            machine.report({"check", "--only", "fp32,fp64.math,memory.max_alloc,language"});
        QCOMPARE(accusations(report.device("libpocl")), "");
        VERIFY_STATUS(report, 0);
        for (const char* check : {"fp32.math", "fp32.denormals", "fp64.math", "language.c1_2"})
            VERIFY_MEMBER(withId(report.device("libpocl")["checks"], check), "verdict", "works");
    }

    void groupsOfOneAreAnHonestLimit() {
        Machine machine;
        machine.add(RealDriver::Pocl);
        // A second driver brings in the trial with both loaded.
        machine.addFaulty("no_devices");
        machine.set("POCL_MAX_WORK_GROUP_SIZE", "1");
        const JsonReport report = machine.report(
            {"report", "--only",
             "kernel,workgroup,image.write_2d,fp64.arithmetic,atomics,compute.fp64,memory.local"});
        const QJsonValue device = report.device("libpocl");
        QCOMPARE(report.errors(), "");
        for (const QJsonValue check : device["checks"].toArray()) VERIFY_MEMBER(check, "verdict", "works");
        for (const QJsonValue figure : device["benchmarks"].toArray())
            VERIFY_MEMBER(figure, "state", "measured");
        VERIFY_MEMBER(withId(device["checks"], "workgroup.sweep")["measured"], "largest_working", "1");
        const QJsonValue finding = report.finding("device.small_work_group");
        VERIFY_MEMBER(finding, "severity", "warning");
        VERIFY_CONTAINS(finding["summary"].toString(), "CL_INVALID_WORK_GROUP_SIZE");
        VERIFY_CONTAINS(texts(report["findings"], "summary").join('\n'), "POCL_MAX_WORK_GROUP_SIZE is set");
    }

    void everyValueOfClinfoIsThere_data() {
        QTest::addColumn<int>("index");
        for (int i = 0; const KnownDriver& known : knownDrivers) QTest::newRow(known.name) << i++;
    }
    void everyValueOfClinfoIsThere() {
        QFETCH(int, index);
        Machine machine;
        if (machine.add(knownDrivers.at(index).driver).isEmpty()) QSKIP("The driver is not installed.");
        const Run clinfo = runProgram("clinfo", {"--raw"}, machine.environment());
        VERIFY_STATUS(clinfo, 0);
        const JsonReport report = machine.report({"info", "--identify"});

        static const QRegularExpression line(R"(^(?:\[\w+/(\d+)\])? +(CL_\w+) *(.*)$)",
                                             QRegularExpression::MultilineOption);
        QString disagreements;
        int compared = 0;
        for (const QRegularExpressionMatch& match : line.globalMatch(QString::fromUtf8(clinfo.out))) {
            const QJsonValue owner = match.captured(1).isEmpty()
                                         ? report["platforms"][0]
                                         : report["devices"][match.captured(1).toInt()];
            disagreements += disagreement(owner, match.captured(2), match.captured(3));
            ++compared;
        }
        QVERIFY2(disagreements.isEmpty(), qPrintable(disagreements));
        QVERIFY(compared > 50);
    }

private:
    /// The one run with all the drivers registered, made when it is first wanted.
    const JsonReport& together() {
        if (together_) return *together_;
        for (const KnownDriver& known : knownDrivers) machine_.add(known.driver);
        QStringList tasks{"compute.fp32"};
        for (const auto& [check, verdicts] : knownVerdicts) tasks.append(check);
        return together_.emplace(
            machine_.report({"bundle", "-o", machine_.path("bundle"), "--only", tasks.join(',')}));
    }

    QJsonValue device(int index) { return together().device(knownDrivers.at(index).name); }

    /// A driver that is installed and yet has no device counts as known, so that its tests fail.
    bool isKnownRelease(int index) {
        const KnownDriver& known = knownDrivers.at(index);
        if (libraryOf(known.driver).isEmpty()) return false;
        const QString version = device(index)["properties"]["CL_DRIVER_VERSION"].toString();
        return version.isEmpty() || version.contains(known.release);
    }

    /// A reproducer is named CHECK-PLATFORM, then the device's index, then the case if there is one.
    QStringList reproducersFor(int index, const QString& check) {
        const QRegularExpression name(check + "-[a-z]+" + toText(device(index)["list_index"]) + "[-.]");
        return reproducersIn(machine_.path("bundle"), check).filter(name);
    }

    Machine machine_;
    std::optional<JsonReport> together_;
};

}  // namespace

QTEST_GUILESS_MAIN(RealDriversTest)
#include "real_drivers_test.moc"

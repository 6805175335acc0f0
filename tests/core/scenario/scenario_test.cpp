#include <QFile>
#include <QTest>
#include <cmath>
#include <random>

#include "core/base/little_endian.h"
#include "core/scenario/c_program.h"
#include "core/scenario/npy.h"
#include "core/scenario/tasks.h"
#include "tests/core/support/compare.h"
#include "tests/core/support/for_all.h"

using namespace clscope;
using namespace clscope::scenario;
using namespace clscope::test;
using namespace std::string_literals;

namespace {

/// Written when format 1 was new, and never changed.
std::string firstFormat() {
    QFile file(CLSCOPE_SOURCE_DIR "/tests/core/data/scenario-v1.toml");
    return file.open(QFile::ReadOnly) ? file.readAll().toStdString() : "";
}

bool survivesSaving(const Scenario& work) {
    const auto file = readFile(writeFile(work));
    return file && file->cases.size() == 1 && file->cases.front().scenario == work;
}

/// Any bits at all, in any type.
Scenario madeUp(std::uint64_t seed) {
    std::mt19937_64 random(seed);
    const Type type{static_cast<Element>(random() % namesOf(Element{}).size()),
                    std::array<std::size_t, 4>{1, 2, 3, 16}.at(random() % 4)};
    const auto data = [&] {
        std::string bytes;
        for (std::size_t i = 0; i < 2 * type.width; ++i)
            bytes += littleEndian(random() << (random() % 64), sizeOf(type.element));
        return Data{type.element, bytes};
    };
    return {{Build{.source = "k"}, Create{.name = "v", .type = type, .data = data()},
             Launch{.kernel = "k", .arguments = {"v"}, .global = {1 + (random() % 1000)}},
             Expect{.name = "v", .values = data()}}};
}

std::string npy(const std::string& header, const std::string& values) {
    return "\x93NUMPY\x01\0"s + littleEndian(header.size(), 2) + header + values;
}

Result<Data> valuesIn(const std::string& file, Element element) {
    return dataIn("in.npy", blobOf(file), element);
}

class ScenarioTest : public QObject {
    Q_OBJECT

private slots:
    void aFileOfFormat1OpensWhole() {
        const File file = readFile(firstFormat()).value();
        Strings names;
        for (const Case& each : file.cases) names.push_back(each.name);
        QCOMPARE(names, (Strings{"short 2", "short 3", "long 2", "long 3"}));
        QCOMPARE(file.cases[3].needs, (Strings{"CL1.2", "int64"}));
        const Scenario& work = file.cases[1].scenario;
        QCOMPARE(work.program().options, "-DN=3"s);
        QCOMPARE(work.object("v")->data->values(), (Values{-1, -1, -1, 2, 2, 2}));
        QCOMPARE(work.object("v")->bytes(), 16U);
        QCOMPARE(work.object("scale")->data->at(0), 0x3554U);
        // SplitMix64's first number from this seed is 0x63cbe1e459320dd7.
        QCOMPARE(work.object("shared")->data->at(0), 0x59320dd7U);
        QCOMPARE(work.all<Expect>()[0]->range(0), std::pair(1 - 0x1p-22, 1 + 0x1p-22));
        QCOMPARE(work.all<Expect>()[2]->range(1), std::pair(254.0, 256.0));
    }

    void howAnEditorSavedItMakesNoDifference() {
        const File clean = readFile(firstFormat()).value();
        std::string utf16 = "\xFF\xFE";
        for (const char c : firstFormat()) utf16 += {c, '\0'};
        for (const std::string& text :
             {replaced(firstFormat(), "\n", "\r\n"), "\xEF\xBB\xBF" + firstFormat(), utf16})
            QVERIFY(readFile(text) == clean);
    }

    void everyScenarioSurvivesSaving() {
        const File all = readFile(firstFormat()).value();
        for (const Case& each : all.cases) QVERIFY(survivesSaving(each.scenario));
        for (const catalog::CheckInfo& check : checks()) {
            for (const Case& each : checkFile(check.id, {}).value_or(File{}).cases)
                QVERIFY(survivesSaving(each.scenario));
        }
        QVERIFY(forAllNumbers([](std::uint64_t seed) { return survivesSaving(madeUp(seed)); }));
        QVERIFY(forAllTextFrom(
            {"\"", "\"\"\"", "'''", "\\", "\n", "\r", "\t", " ", "${N}", "é", "\0"s, "\x7f", "#", "x"},
            [](const std::string& text) {
                return survivesSaving({{Build{.source = text + "k"}, Launch{.kernel = text, .global = {1}}}});
            }));
    }

    void aDamagedFileGivesAnErrorOrAScenarioThatHolds() {
        const auto holds = [](const std::string& text) {
            const auto file = readFile(text);
            if (!file) return !file.error().empty();
            const Scenario& work = file->cases.at(0).scenario;
            return work.dataBytes() > mebi || (survivesSaving(work) && !toC(work, {1, 2}).body.empty());
        };
        QVERIFY(forAllDamageTo(firstFormat(), holds));
        QVERIFY(forAllBytes(holds));
        QVERIFY(forAllTextFrom({"format = 1\n",
                                "source = 'k'\n",
                                "steps = ",
                                "axes.A = ",
                                "[",
                                "]",
                                "{",
                                "}",
                                ",",
                                "=",
                                ".",
                                "\n",
                                "'${A}'",
                                "'",
                                "1",
                                "-",
                                "e",
                                "0x",
                                ":",
                                "buffer",
                                "[[steps]]\n",
                                "é"},
                               holds));
    }

    void aBadFileGetsItsLineAndCause_data() {
        QTest::addColumn<QString>("rest");
        QTest::addColumn<QString>("error");
        const auto row = [](const char* rest, const char* error) { QTest::newRow(error) << rest << error; };
        row("steps = [", "line 3: it is not TOML");
        row("\ntitel = 'a'", "line 4: \"titel\" is not a key here");
        row("claim = 'doubles'", "line 3: \"doubles\" is not a feature");
        row("options = '-I/etc'", "line 3: -I/etc would read other files");
        row("steps = [{ source = '#include </etc/passwd>' }]",
            "line 3: \"/etc/passwd\" is not the name of a file beside");
        row("steps = [{ buffer = 'a', type = 'int', data.file = '../x' }]",
            "line 3: \"../x\" is not the name of a file beside");
        row("steps = [{ buffer = 'a', type = 'uchar', data = [\n256] }]",
            "line 4: data has \"256\", which is no value of the type uchar");
        row("steps = [{ buffer = 'a', type = 'half', data = 1e5 }]", "line 3: data has \"100000\"");
        row("steps = [{ buffer = 'a', type = 'int', data = 1.5 }]", "line 3: data has \"1.5\"");
        row("steps = [{ buffer = 'a', type = 'int5', count = 1 }]", "line 3: \"int5\" is not a type");
        row("steps = [{ buffer = 'a', type = 'int2', data = 1 }]",
            "line 3: 1 values do not make whole vectors");
        row("steps = [{ launch = 'k', args = 'a', global = 1 }]", "line 3: no earlier step creates \"a\"");
        row("steps = [{ launch = 'k', global = 10, local = 4 }]", "line 3: local should have as many sizes");
        row("steps = [{ image = 'a', type = 'uchar', channels = 'CL_RGBA', channel_type = 'CL_FLOAT', extent "
            "= [9, 9], data = 1 }]",
            "line 3: the image takes 1296 bytes, and is given 1");
        row("steps = [{ buffer = 'a', type = 'int', data.count = [65536, 65536] }]",
            "line 3: this is 16 GiB of data, and the limit is 512 MiB");
        row("axes = { A = [1,2,3,4,5,6,7,8,9,10,11], B = [1,2,3,4,5,6,7,8,9,10], C = [1,2,3,4,5,6,7,8,9,10] "
            "}",
            "line 3: its axes give 1,100 cases, and the limit is 1,024");
        row("axes.A = [1]\noptions = '${B}'", "line 4: no axis gives ${B}");
    }
    void aBadFileGetsItsLineAndCause() {
        QFETCH(QString, rest);
        QFETCH(QString, error);
        const auto file = readFile("format = 1\nsource = 'k'\n" + rest.toStdString());
        QVERIFY(!file);
        VERIFY_CONTAINS(file.error(), error.toStdString());
    }

    void whatIsTooNewOrTooLargeIsRefused() {
        VERIFY_CONTAINS(readFile("format = 2\nnew_key = 1").error(), "Update clscope");
        VERIFY_CONTAINS(readFile("source = 'k'").error(), "format = 1");
        VERIFY_CONTAINS(readFile(std::string(largestFile + 1, ' ')).error(), "larger than 2 MiB");
        VERIFY_CONTAINS(readFile(replaced(std::string(100'000, '.'), ".", "a.") + "a = 1").error(),
                        "too many parts");
        const std::string blownUp = "format = 1\naxes.A = [{ name = 'a', B = '" + std::string(100'000, 'x') +
                                    "' }]\nsource = '" + replaced(std::string(1000, '.'), ".", "${B}") + "'";
        VERIFY_CONTAINS(readFile(blownUp).error(), "more than 64 MiB");
    }

    void everyHalfKeepsItsValue() {
        for (Bits bits = 0; bits < 0x10000; ++bits) {
            const double value = valueOf(bits, Element::Half);
            QVERIFY(std::isnan(value) || bitsOf(value, Element::Half) == bits);
        }
        QCOMPARE(valueOf(0x7BFF, Element::Half), 65504.0);
        QCOMPARE(valueOf(0x8001, Element::Half), -0x1p-24);
        // Ties go to the even neighbour.
        QCOMPARE(bitsOf(2049, Element::Half), bitsOf(2048, Element::Half));
        QCOMPARE(bitsOf(2051, Element::Half), bitsOf(2052, Element::Half));
    }

    void numpysFilesAreReadOrRefusedWithTheCause() {
        const std::string header = "{'descr': '<i2', 'fortran_order': False, 'shape': (2, 1), }  \n";
        const std::string sound = npy(header, "\x01\0\xFE\xFF"s);
        QCOMPARE(valuesIn(sound, Element::Short)->values(), (Values{1, -2}));
        VERIFY_CONTAINS(valuesIn(sound, Element::Float).error(), "it holds <i2, and float needs <f4");
        VERIFY_CONTAINS(valuesIn(npy(header, "\x01\0"s), Element::Short).error(), "does not match its shape");
        VERIFY_CONTAINS(valuesIn(npy(replaced(header, "False", "True"), "abcd"), Element::Short).error(),
                        "Fortran");
        QVERIFY(forAllDamageTo(sound, [](const std::string& bytes) {
            const auto data = valuesIn(bytes, Element::Short);
            return !data || data->count() * 2 < bytes.size();
        }));
    }
};

}  // namespace

QTEST_APPLESS_MAIN(ScenarioTest)
#include "scenario_test.moc"

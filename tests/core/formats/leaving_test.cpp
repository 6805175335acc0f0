// What leaves the program names nobody, and a driver's text in it stays text.

#include "core/analysis/compare/differences.h"
#include "core/analysis/compare/pairing.h"
#include "core/analysis/requirements/requirements.h"
#include "core/formats/export/bundle.h"
#include "core/formats/export/csv.h"
#include "core/formats/export/markdown.h"
#include "core/formats/export/report_file.h"
#include "core/formats/export/text.h"
#include "core/formats/json/answer_json.h"
#include "core/formats/json/comparison_json.h"
#include "core/formats/json/report_json.h"
#include "core/formats/privacy/privacy.h"
#include "core/model/json/report_fields.h"
#include "core/os/files.h"
#include "core/present/answers.h"
#include "core/present/comparison.h"
#include "core/present/whole_report.h"
#include "tests/core/support/compare.h"

using namespace clscope;
using namespace std::string_literals;

namespace {

const Host owner{.name = "analytic.example.org", .user = "wilhelmina", .home = "/data/u1815"};
const std::string secret = "wilhelmina said -I/data/u1815/x on analytic";

/// Gives each list, dictionary and optional part an item, and each string the secret. It shares no code
/// with the walk that it tests.
struct Planter {
    void need(const char* key, auto& member, auto... kind) const { (*this)(key, member, kind...); }
    void keep(const char* key, auto& member, auto... kind) const { (*this)(key, member, kind...); }
    void operator()(const char* /*key*/, auto& member, TextKind kind = {}) const {
        if (kind != TextKind::Code) plant(member);
    }

    template <class T>
    void plant(T& value) const {
        if constexpr (std::is_same_v<T, std::string>) {
            value = secret;
        } else if constexpr (std::is_same_v<T, Dictionary<PropertyValue>>) {
            value = {{"CL_DEVICE_NAME", secret},
                     {"CL_DEVICE_EXTENSIONS", Strings{secret}},
                     {secret, std::vector<NamedVersion>{{secret, secret}}}};
        } else if constexpr (json::Optional<T>) {
            if constexpr (std::is_class_v<typename T::value_type>) plant(*(value = typename T::value_type{}));
        } else if constexpr (json::Keyed<T>) {
            plant(value[secret]);
        } else if constexpr (json::Listed<T>) {
            plant(value.emplace_back());
        } else if constexpr (std::is_class_v<T> && !std::is_same_v<T, Version>) {
            fields(*this, value);
        }
    }
};

template <class T>
T planted() {
    T value;
    Planter().plant(value);
    return value;
}

Report saved() {
    return json::readReport(os::readFile(CLSCOPE_SOURCE_DIR "/tests/core/data/report-v1.json").value())
        .value();
}

Report ownedBy(Report report, const Host& host) {
    report.host.name = host.name;
    report.host.user = host.user;
    report.host.home = host.home;
    return report;
}

std::vector<NamedFile> exportsOf(const Report& report, const std::vector<DeviceBuild>& builds) {
    using exporting::Form;
    const Report other = saved();
    const Comparison comparison =
        compare::compareReports(other, report, compare::pairDevices(other, report, {{0, 0}}));
    const Selection selection =
        analysis::selectDevices(report, analysis::parseRequirements("gpu").value(), false);
    std::vector<NamedFile> all = exporting::bundleFiles(report);
    appendAll(all, {{"Markdown", exporting::render(report, Form::Markdown)},
                    {"CSV", exporting::render(report, Form::Csv)},
                    {"text", exporting::toText(present::wholeReport(report, present::forFiles), {})},
                    {"comparison", json::writeComparison(comparison)},
                    {"comparison as text", exporting::toText(present::changes(comparison, {}), {})},
                    {"comparison as CSV",
                     exporting::toCsv(Fleet{{.nodes = {"a"}, .differences = comparison.differences()}})},
                    {"selection", json::writeSelection(selection)},
                    {"builds", json::writeBuilds(builds)},
                    {"build as text", exporting::toText(present::buildResult(builds.front()), {})}});
    return all;
}

Strings taskIds(const Report& report) {
    Strings ids;
    for (const Device& device : report.devices) {
        for (const CheckResult& check : device.checks) ids.push_back(check.id);
        for (const BenchmarkResult& benchmark : device.benchmarks) ids.push_back(benchmark.id);
        appendAll(ids, device.names("CL_DEVICE_EXTENSIONS"));
    }
    return ids;
}

class LeavingTest : public QObject {
    Q_OBJECT

private slots:
    void aNameInEveryStringIsInNoExport_data() {
        QTest::addColumn<bool>("own");
        QTest::newRow("the report's user") << true;
        QTest::newRow("the user who opens it") << false;
    }
    void aNameInEveryStringIsInNoExport() {
        QFETCH(bool, own);
        Report report = ownedBy(planted<Report>(), own ? owner : Host{.name = owner.name});
        if (own) report.listing.reset();
        auto builds = planted<std::vector<DeviceBuild>>();
        for (const NamedFile& file : exportsOf(report, builds))
            QVERIFY2(contains(file.contents, "wilhelmina"), file.name.c_str());

        const Host reader = own ? Host{} : owner;
        analysis::Scrubber(report.host, reader).throughout(builds);
        for (const NamedFile& file : exportsOf(analysis::anonymised(report, reader), builds)) {
            for (const std::string& line : lines(file.name + "\n" + file.contents)) {
                QVERIFY2(
                    !contains(line, "wilhelmina") && !contains(line, "u1815") && !contains(line, "analytic"),
                    (file.name + ": " + line).c_str());
            }
        }
    }

    void sourceCodeIsLeftAlone() {
        KernelSource source{.text = secret, .options = secret};
        analysis::Scrubber(owner).throughout(source);
        QCOMPARE(source.text, secret);
        QCOMPARE(source.options, "USER said -I~/x on HOST"s);
    }

    void aNameThatIsPartOfAnIdCostsNoId() {
        const Report report = saved();
        Strings words;
        for (const std::string& id : taskIds(report)) {
            for (const std::string& word : split(id, "._")) appendOnce(words, word);
        }
        QVERIFY(includes(words, "compute"));
        for (const std::string& word : words)
            QCOMPARE(taskIds(analysis::anonymised(ownedBy(report, {.name = word}))), taskIds(report));
    }

    void noTextStartsABlockInMarkdown() {
        const std::vector<std::pair<std::string, std::string>> cases{
            {"1. a", R"(1\. a)"},   {" 12) a", R"(12\) a)"},   {"7.", R"(7\.)"},
            {"1.\ta", R"(1\. a)"},  {"- a", R"(\- a)"},        {"+ a", R"(\+ a)"},
            {"* a", R"(\* a)"},     {"===", R"(\===)"},        {":-:", R"(\:-:)"},
            {"# a", R"(\# a)"},     {"> a", "&#62; a"},        {"    a", "a"},
            {"~~~", R"(\~\~\~)"},   {"[a]: b", R"(\[a\]: b)"}, {"www.a.org", "www&#46;a.org"},
            {"1.2.3 a", "1.2.3 a"}, {"1 . a", "1 . a"}};
        for (const auto& [text, safe] : cases) {
            QCOMPARE(exporting::toMarkdown({present::paragraph(text)}), safe + "\n\n");
            VERIFY_CONTAINS(exporting::toMarkdown({present::Notice{.evidence = "a\n" + text}}),
                            "> " + safe + "  \n");
            QCOMPARE(exporting::toMarkdown({present::Tree{.branches = {{.title = {text}}}}}),
                     "- " + safe + "\n\n");
        }
    }
};

}  // namespace

QTEST_GUILESS_MAIN(LeavingTest)
#include "leaving_test.moc"

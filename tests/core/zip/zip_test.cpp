#include "core/formats/zip/zip.h"

#include <QProcess>

#include "tests/core/support/compare.h"
#include "tests/core/support/for_all.h"

using namespace clscope;
using namespace clscope::test;
using namespace std::string_literals;

namespace {

std::string archiveOf(const std::vector<NamedFile>& files) {
    return zip::write(files, "2026-12-25T10:20:30Z").value();
}

std::string memberOrError(std::string_view archive, std::string_view name, std::size_t limit = 4096) {
    const auto member = zip::readMember(archive, name, limit);
    return member ? *member : member.error();
}

/// Python's zipfile is the second opinion.
std::string python(const QString& code, const std::string& input = "") {
    QProcess process;
    process.start("/usr/bin/python3", {"-c", "import io, sys, zipfile\n" + code});
    process.write(QByteArray::fromStdString(input));
    process.closeWriteChannel();
    process.waitForFinished();
    return (process.readAllStandardOutput() + process.readAllStandardError()).toStdString();
}

/// Written to a pipe, each member has its sizes after its bytes and not in its header.
std::string pythonArchive(const QString& method) {
    return python("with zipfile.ZipFile(sys.stdout.buffer, 'w', zipfile." + method + ") as z:\n" +
                  " z.comment = b'a comment'\n z.writestr('old_report.json', 'no')\n" +
                  " z.writestr('bug/report.json', 'yes' * 9)");
}

class ZipTest : public QObject {
    Q_OBJECT

private slots:
    void anyBytesComeBack() {
        QVERIFY(forAllBytes([](const std::string& bytes) {
            const std::string archive = archiveOf({{"a", "PK\5\6"}, {"b", bytes}});
            return zip::isArchive(archive) && zip::readMember(archive, "b", bytes.size()) == bytes;
        }));
    }

    void anotherReaderGetsTheNamesDatesAndBytes() {
        QCOMPARE(python("z = zipfile.ZipFile(io.BytesIO(sys.stdin.buffer.read()))\n"
                        "for i in z.infolist(): print(ascii(i.filename), i.date_time[::5], z.read(i))",
                        archiveOf({{"é/a.c", "int"}, {"empty", ""}})),
                 "'\\xe9/a.c' (2026, 30) b'int'\n'empty' (2026, 30) b''\n"s);
    }

    void anotherWritersArchiveIsReadThoughTheMemberIsInAFolder() {
        for (const char* method : {"ZIP_STORED", "ZIP_DEFLATED"})
            QCOMPARE(memberOrError(pythonArchive(method), "report.json"), join(Strings(9, "yes"), ""));
        QCOMPARE(memberOrError(archiveOf({{"x/a", "inner"}, {"a", "outer"}}), "a"), "outer"s);
    }

    void eachRefusalNamesItsCause() {
        const std::string archive = archiveOf({{"a", std::string(5000, 'x')}});
        VERIFY_CONTAINS(memberOrError(archive, "a"), "larger than 4 KiB");
        VERIFY_CONTAINS(memberOrError(archive, "b"), "holds no b");
        VERIFY_CONTAINS(memberOrError(archiveOf({}), "b"), "holds no b");
        VERIFY_CONTAINS(memberOrError(archive.substr(0, archive.size() - 1), "a"), "cut short");
        VERIFY_CONTAINS(memberOrError(pythonArchive("ZIP_BZIP2"), "report.json"), "method 12");
        std::string locked = archive;
        locked[locked.rfind("PK\1\2") + 8] = 1;
        VERIFY_CONTAINS(memberOrError(locked, "a"), "password");
    }

    void aMemberThatUnderstatesItsSizeIsNotUnpacked() {
        std::string archive = archiveOf({{"a", std::string(0x10010, 'x')}});
        archive[archive.rfind("PK\1\2") + 26] = 0;
        VERIFY_CONTAINS(memberOrError(archive, "a"), "damaged");
    }

    void aDamagedArchiveGivesTheRightBytesOrAnError() {
        const std::string text = R"({"format": "clscope-report"})";
        QVERIFY(forAllDamageTo(
            archiveOf({{"issue.md", "#"}, {"report.json", text}}), [&](const std::string& archive) {
                return zip::readMember(archive, "report.json", 4096).value_or(text) == text;
            }));
    }
};

}  // namespace

QTEST_GUILESS_MAIN(ZipTest)
#include "zip_test.moc"

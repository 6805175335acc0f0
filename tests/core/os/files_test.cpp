#include "core/os/files.h"

#include <QTemporaryDir>
#include <filesystem>
#include <fstream>

#include <sys/resource.h>
#include <sys/stat.h>

#include "core/os/host.h"
#include "tests/core/support/compare.h"
#include "tests/core/support/unprivileged.h"

using namespace clscope;
using namespace std::string_literals;
namespace fs = std::filesystem;

namespace {

struct Folder {
    QTemporaryDir scratch;
    std::string path = scratch.path().toStdString();
    std::string file = path + "/report.json";

    Folder() { std::ofstream(file) << "old"; }
};

std::string errorOf(const auto& result) {
    return result ? "no error" : result.error();
}

/// As on a disk that fills up after `room` bytes.
Result<> writeWithRoomFor(rlim_t room, const std::string& path, std::string_view contents) {
    os::surviveFailedWrites();
    rlimit usual{};
    ::getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit small{.rlim_cur = room, .rlim_max = usual.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &small);
    Result<> result = os::writeFile(path, contents);
    ::setrlimit(RLIMIT_FSIZE, &usual);
    return result;
}

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void aReplacedFileHasTheNewBytesAndItsOldPermissions() {
        const Folder folder;
        fs::permissions(folder.file, fs::perms{0640});
        QVERIFY(os::writeFile(folder.file, "new\0\xFF"s));
        QCOMPARE(os::readFile(folder.file).value(), "new\0\xFF"s);
        QCOMPARE(fs::status(folder.file).permissions(), fs::perms{0640});
        QCOMPARE(os::listFolder(folder.path), Strings{"report.json"});
    }

    void aWriteThatFailsHalfwayLeavesTheOldFileAndNoDraft() {
        const Folder folder;
        const Result<> result = writeWithRoomFor(100, folder.file, std::string(200, 'x'));
        VERIFY_CONTAINS(errorOf(result), folder.file + ": File too large");
        QCOMPARE(os::readFile(folder.file).value(), "old"s);
        QCOMPARE(os::listFolder(folder.path), Strings{"report.json"});
    }

    void aReadOnlyFileIsNotReplacedThoughItsFolderWouldAllowIt() {
        const Folder folder;
        fs::permissions(folder.path, fs::perms::all);
        fs::permissions(folder.file, fs::perms{0444});
        const test::Unprivileged user;
        if (!test::Unprivileged::reaches(folder.path.c_str())) QSKIP("No user here is bound by permissions.");
        VERIFY_CONTAINS(errorOf(os::writeFile(folder.file, "new")), "Permission denied");
        QCOMPARE(os::readFile(folder.file).value(), "old"s);
    }

    void aBadPlaceIsRefusedBeforeAnyWorkIsDone() {
        const Folder folder;
        VERIFY_CONTAINS(errorOf(os::checkWritable(folder.path)), "Is a directory");
        VERIFY_CONTAINS(errorOf(os::checkWritable(folder.path + "/absent/x")), "No such file");
        VERIFY_CONTAINS(errorOf(os::checkWritable(folder.file + "/x")), "Not a directory");
        VERIFY_CONTAINS(errorOf(os::checkWritable("")), "empty name");
    }

    void aLinkIsWrittenThroughAndStaysALink() {
        const Folder folder;
        fs::create_symlink("report.json", folder.path + "/latest");
        QVERIFY(os::writeFile(folder.path + "/latest", "new"));
        QVERIFY(fs::is_symlink(folder.path + "/latest"));
        QCOMPARE(os::readFile(folder.file).value(), "new"s);
    }

    void aFileOverTheLimitIsRefused() {
        const Folder folder;
        QCOMPARE(os::readFile(folder.file, 3).value(), "old"s);
        VERIFY_CONTAINS(errorOf(os::readFile(folder.file, 2)), "larger than 2 B");
    }

    void lookingIntoAPipeDoesNotWaitForAWriter() {
        const Folder folder;
        const std::string pipe = folder.path + "/pipe.icd";
        QCOMPARE(::mkfifo(pipe.c_str(), 0600), 0);
        QCOMPARE(os::readPart(pipe, 0, 10), ""s);
        QCOMPARE(os::readPart(folder.file, 1, 10), "ld"s);
    }
};

}  // namespace

QTEST_GUILESS_MAIN(FilesTest)
#include "files_test.moc"

#include "core/host/install/registrations.h"

#include "core/host/install/libraries.h"
#include "core/host/install/linux/elf.h"
#include "core/host/install/loaders.h"
#include "tests/core/support/compare.h"
#include "tests/core/support/for_all.h"
#include "tests/core/support/made_up_machine.h"

using namespace clscope;
using namespace clscope::install;
using namespace clscope::test;
using namespace std::string_literals;

namespace {

constexpr const char* icdFile = "/etc/OpenCL/vendors/alpha.icd";

/// "libalpha.so ok", with the problem in place of the state where there is one.
Strings judged(const Machine& machine, const Loader& loader) {
    Strings all;
    for (const Driver& driver : findRegistrations(machine, loader))
        all.push_back(formatText("{} {}", driver.library,
                                 driver.problem ? nameOf(*driver.problem) : nameOf(driver.state)));
    return all;
}

Driver refusedByLinker(const Machine& machine, const std::string& library, const std::string& words) {
    Driver driver{.library = library,
                  .state = DriverState::Unloadable,
                  .problem = DriverProblem::LoadFailed,
                  .detail = words,
                  .path = locateLibrary(machine, library)};
    explainLoadFailure(machine, driver);
    return driver;
}

class RegistrationsTest : public QObject {
    Q_OBJECT

private slots:
    void aLoadersRulesAreReadFromItsFile() {
        const MadeUpMachine machine;
        QCOMPARE(machine.oclIcd().maker, "ocl-icd"s);
        QCOMPARE(machine.khronosLoader().maker, "Khronos"s);
        QCOMPARE(machine.khronosLoader().variables, (Strings{"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES"}));
        VERIFY_CONTAINS(machine.khronosLoader("/usr/local/cuda/lib64").maker, "NVIDIA");
    }

    void aLoaderIsMissingOnlyWhereThereIsNoFile() {
        const MadeUpMachine machine;
        Loader absent{.state = LoaderState::Unusable, .detail = "libOpenCL.so.1: No such file or directory"};
        Loader junk = absent;
        inspectLoader(machine, absent);
        machine.write("/usr/lib/libOpenCL.so.1", "junk");
        inspectLoader(machine, junk);
        QCOMPARE(absent.state, LoaderState::Missing);
        QCOMPARE(junk.state, LoaderState::Unusable);
        QCOMPARE(junk.path, "/usr/lib/libOpenCL.so.1"s);
    }

    void otherLoadersAreFoundOnceAndOnlyForThisProcessor() {
        const MadeUpMachine machine;
        machine.link("/lib", "/usr/lib");
        machine.write("/opt/rocm/lib/libOpenCL.so.1", elfBytes({.machine = 22}));
        const Loader cuda = machine.khronosLoader("/usr/local/cuda/lib64");
        QCOMPARE(findOtherLoaders(machine, machine.oclIcd().path), Strings{cuda.path});
    }

    void onlyIcdFilesRegisterDrivers() {
        const MadeUpMachine machine;
        machine.addDriver("beta");
        machine.write(icdFile, "libalpha.so");
        machine.write("/etc/OpenCL/vendors/old.icd.disabled", "libold.so\n");
        QCOMPARE(judged(machine, machine.oclIcd()), (Strings{"libalpha.so ok", "libbeta.so ok"}));
    }

    void aFlawedIcdFileIsNamedWithTheLibraryItMeant_data() {
        QTest::addColumn<QByteArray>("contents");
        QTest::addColumn<QByteArray>("flaw");
        const auto row = [](const char* flaw, const std::string& contents) {
            QTest::newRow(flaw) << QByteArray::fromStdString(contents) << QByteArray(flaw);
        };
        row("Windows line ending", "a.so\r\n");
        row("space", "a.so \n");
        row("more than one line", "a.so\n\n");
        row("byte-order mark", "\uFEFFa.so\n");
        row("UTF-16", "\xFF\xFE"s + "a\0.\0s\0o\0"s);
    }

    void aFlawedIcdFileIsNamedWithTheLibraryItMeant() {
        QFETCH(QByteArray, contents);
        QFETCH(QByteArray, flaw);
        const MadeUpMachine machine;
        machine.write(icdFile, contents.toStdString());
        QCOMPARE(judged(machine, {}), Strings{"a.so bad_icd_file"});
        VERIFY_CONTAINS(findRegistrations(machine, {}).at(0).detail, flaw.toStdString());
    }

    void anEmptyFileAndADanglingLinkAreToldApart() {
        const MadeUpMachine machine;
        machine.write(icdFile, "");
        machine.link("/etc/OpenCL/vendors/beta.icd", "/gone");
        const auto drivers = findRegistrations(machine, {});
        QCOMPARE(drivers.at(0).detail, "is empty"s);
        VERIFY_CONTAINS(drivers.at(1).detail, "link to nothing");
    }

    void anyIcdFileGivesACleanNameOrAReason() {
        const MadeUpMachine machine;
        QVERIFY(forAllTextFrom(
            {"lib", "/", " ", "\r", "\n", "\0"s, "\xFF\xFE", "\uFEFF"}, [&](const std::string& text) {
                machine.write(icdFile, text);
                const Driver driver = findRegistrations(machine, {}).at(0);
                return driver.problem ? !driver.detail.empty()
                                      : !driver.library.empty() && text.starts_with(driver.library);
            }));
    }

    void aSecondNameForOneLibraryIsADuplicate() {
        const MadeUpMachine machine;
        machine.addDriver("alpha");
        machine.link("/opt/same.so", "/usr/lib/libalpha.so");
        machine.write("/etc/OpenCL/vendors/same.icd", "/opt/same.so\n");
        QCOMPARE(judged(machine, machine.oclIcd()), (Strings{"libalpha.so ok", "/opt/same.so duplicate"}));
    }

    void bothLoadersLetAVendorsFolderReplaceTheSystems() {
        MadeUpMachine machine;
        machine.addDriver("alpha");
        machine.addDriver("beta", "/opt/vendors");
        machine.environment["OCL_ICD_VENDORS"] = "/opt/vendors";
        QCOMPARE(judged(machine, machine.oclIcd()), Strings{"libbeta.so ok"});
        QCOMPARE(judged(machine, machine.khronosLoader()), Strings{"libbeta.so ok"});
    }

    void onlyOclIcdTakesAFileOrALibraryAsTheVendors() {
        MadeUpMachine machine;
        machine.addDriver("alpha");
        for (const char* value : {"alpha.icd", icdFile, "libalpha.so"}) {
            machine.environment["OCL_ICD_VENDORS"] = value;
            QCOMPARE(judged(machine, machine.oclIcd()), Strings{"libalpha.so ok"});
            QVERIFY(!includes(judged(machine, machine.khronosLoader()), "libalpha.so ok"));
        }
    }

    void onlyOclIcdReadsTheVendorPath() {
        MadeUpMachine machine;
        machine.addDriver("alpha");
        machine.addDriver("beta", "/opt/vendors");
        machine.environment["OPENCL_VENDOR_PATH"] = "/opt/vendors";
        QCOMPARE(judged(machine, machine.oclIcd()), Strings{"libbeta.so ok"});
        QCOMPARE(judged(machine, machine.khronosLoader()),
                 (Strings{"libalpha.so ok", "libbeta.so ignored_by_loader"}));
    }

    void onlyKhronosReadsTheListOfFileNames() {
        MadeUpMachine machine;
        machine.addDriver("alpha");
        machine.environment["OCL_ICD_FILENAMES"] = "libbeta.so:libalpha.so";
        QCOMPARE(judged(machine, machine.khronosLoader()),
                 (Strings{"libbeta.so ok", "libalpha.so ok", "libalpha.so duplicate"}));
        QCOMPARE(judged(machine, machine.oclIcd()),
                 (Strings{"libalpha.so ok", "libbeta.so ignored_by_loader"}));
    }

    void aMissingLoaderHidesNothing() {
        MadeUpMachine machine;
        machine.addDriver("alpha");
        machine.environment["OCL_ICD_FILENAMES"] = "libbeta.so";
        QCOMPARE(judged(machine, Loader{}), (Strings{"libbeta.so ok", "libalpha.so ok"}));
    }

    void condasLoaderLooksOnlyInItsOwnFolder() {
        const MadeUpMachine machine;
        machine.addDriver("alpha");
        machine.addDriver("beta", "/opt/conda/etc/OpenCL/vendors");
        const Loader conda = machine.oclIcd("/opt/conda/lib", "/opt/conda/etc/OpenCL/vendors");
        QCOMPARE(judged(machine, conda), (Strings{"libbeta.so ok", "libalpha.so ignored_by_loader"}));
    }

    void anInstalledDriverThatNothingRegistersIsFound() {
        MadeUpMachine machine;
        machine.write("/opt/rocm/lib/libamdocl64.so", elfBytes());
        machine.write("/usr/lib/libpocl.so.2", elfBytes());
        const auto found = findUnregistered(machine, {{.library = "/opt/pocl/libpocl.so.2.10.0"}});
        QCOMPARE(found.size(), 1U);
        QCOMPARE(found[0].library, "/opt/rocm/lib/libamdocl64.so"s);

        machine.environment["OCL_ICD_VENDORS"] = "/opt/vendors";
        QVERIFY(findUnregistered(machine, {}).empty());
    }

    void librariesAreSoughtInTheLinkersOrder() {
        MadeUpMachine machine;
        machine.write("/etc/ld.so.conf", "include /etc/ld.so.conf.d/*.conf\n");
        machine.write("/etc/ld.so.conf.d/a.conf", "# comment\n/opt/foreign\n/opt/native  # why\n");
        machine.write("/opt/foreign/liba.so", elfBytes({.machine = 22}));
        for (const char* path : {"/usr/lib/liba.so", "/opt/native/liba.so", "/mine/liba.so"})
            machine.write(path, elfBytes());
        QCOMPARE(locateLibrary(machine, "liba.so"), "/opt/native/liba.so"s);
        machine.environment["LD_LIBRARY_PATH"] = "/absent:/mine";
        QCOMPARE(locateLibrary(machine, "liba.so"), "/mine/liba.so"s);
    }

    void theLinkersOneComplaintIsTracedToItsCause() {
        const MadeUpMachine machine;
        machine.write("/usr/lib/libtext.so", "INPUT(libreal.so)");
        machine.write("/usr/lib/libarm.so", elfBytes({.bits = 32, .machine = 40}));
        const std::string words = "x: cannot open shared object file: No such file or directory";
        QVERIFY(refusedByLinker(machine, "libabsent.so", words).problem == DriverProblem::LibraryMissing);
        QVERIFY(refusedByLinker(machine, "libtext.so", words).problem == DriverProblem::NotALibrary);
        QVERIFY(refusedByLinker(machine, "libarm.so", words).problem == DriverProblem::WrongArchitecture);
        VERIFY_CONTAINS(refusedByLinker(machine, "libarm.so", words).detail, "32-bit Arm");
    }

    void everyMissingDependencyIsNamedEvenInACycle() {
        const MadeUpMachine machine;
        machine.write("/opt/liba.so",
                      elfBytes({.needed = {"libgone.so", "libown.so"}, .runPath = "$ORIGIN/own"}));
        machine.write("/opt/own/libown.so", elfBytes({.needed = {"libown.so", "libLLVM.so"}}));
        const Driver driver =
            refusedByLinker(machine, "/opt/liba.so", "libgone.so: cannot open shared object file");
        QCOMPARE(driver.missingDependencies, (Strings{"libgone.so", "libLLVM.so"}));
    }

    void elfFilesOfEitherWidthAndByteOrderAreRead() {
        const MadeUpMachine machine;
        for (const unsigned bits : {32U, 64U}) {
            for (const bool bigEndian : {false, true}) {
                machine.write("/a.so", elfBytes({{"libb.so", "libc.so"}, "/x:/y", bits, 21, bigEndian}));
                const ElfFile elf = readElf(machine.onDisk("/a.so")).value();
                QCOMPARE(elf.architecture(), formatText("{}-bit PowerPC", bits));
                QCOMPARE(elf.needed, (Strings{"libb.so", "libc.so"}));
                QCOMPARE(elf.searchPath, (Strings{"/x", "/y"}));
            }
        }
    }

    void aRealProgramIsSeenToNeedTheCLibrary() {
        QVERIFY(includes(readElf(os::executablePath()).value().needed, "libc.so.6"));
    }

    void aMangledElfFileYieldsNothingThatIsNotInIt() {
        const MadeUpMachine machine;
        QVERIFY(forAllDamageTo(elfBytes({{"libb.so", "libc.so"}, "/x"}), [&](const std::string& bytes) {
            machine.write("/a.so", bytes);
            const auto elf = readElf(machine.onDisk("/a.so"));
            if (!elf) return !bytes.starts_with("\177ELF") || bytes.size() < 64;
            return std::ranges::all_of(elf->needed,
                                       [&](const std::string& name) { return contains(bytes, name); });
        }));
    }
};

}  // namespace

QTEST_GUILESS_MAIN(RegistrationsTest)
#include "registrations_test.moc"

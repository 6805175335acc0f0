#include "core/host/install/registrations.h"

#include <array>

#include "core/base/foreign_text.h"
#include "core/host/install/libraries.h"
#include "core/host/install/linux/elf.h"
#include "core/host/install/loaders.h"

namespace clscope::install {
namespace {

/// Both loaders strip one line feed and nothing else.
std::string flawIn(std::string_view line) {
    if (trimmed(line).empty()) return "is empty";
    if (line.starts_with("\xEF\xBB\xBF")) return "starts with a byte-order mark";
    if (contains(line, "\r")) return "has a Windows line ending (CR LF)";
    if (contains(line, "\n")) return "has more than one line";
    if (trimmed(line) != line) return "has a space before or after the library's name";
    return {};
}

Driver readIcdFile(const Machine& machine, const std::string& file) {
    Driver driver{.registeredBy = file};
    std::string line = machine.read(file, 4096);
    if (line.empty() && (!machine.exists(file) || machine.isFolder(file)))
        return hidden(driver, DriverProblem::BadIcdFile, "is not a file, or is a link to nothing");
    if (line.empty() && !os::isReadable(machine.onDisk(file))) {
        driver.circumstance = Circumstance::Unreadable;
        return hidden(driver, DriverProblem::BadIcdFile, "cannot be read by this user");
    }
    if (line.starts_with("\xFF\xFE") || line.starts_with("\xFE\xFF")) {
        driver.library = trimmed(decodeTextFile(line).value_or(""));
        return hidden(driver, DriverProblem::BadIcdFile, "is saved as UTF-16");
    }
    if (line.ends_with('\n')) line.pop_back();
    line.resize(std::min(line.find('\0'), line.size()));
    const std::string flaw = flawIn(line);
    if (flaw.empty()) {
        driver.library = line;
        return driver;
    }
    const Strings meant = split(decodeTextFile(line).value_or(""), "\n");
    if (!meant.empty()) driver.library = meant.front();
    return hidden(driver, DriverProblem::BadIcdFile, flaw);
}

std::vector<Driver> readFolder(const Machine& machine, const std::string& folder) {
    const std::string prefix = folder.ends_with('/') ? folder : folder + '/';
    std::vector<Driver> drivers;
    for (const std::string& name : machine.list(folder)) {
        if (name.size() > 4 && name.ends_with(".icd")) drivers.push_back(readIcdFile(machine, prefix + name));
    }
    return drivers;
}

class Finder {
public:
    Finder(const Machine& machine, const Loader& loader) : machine_(machine), loader_(loader) {}

    std::vector<Driver> find() {
        for (const std::string& library : split(machine_.variable("OCL_ICD_FILENAMES"), ":")) {
            add({{.registeredBy = "OCL_ICD_FILENAMES", .library = library}}, unless("OCL_ICD_FILENAMES"));
        }
        findInVendors();
        return withDuplicatesMarked(drivers_, ignored_, [&](const Driver& driver) {
            return driver.path.empty() ? driver.library : machine_.realPath(driver.path);
        });
    }

private:
    /// A loader whose rules are unknown hides nothing.
    [[nodiscard]] bool reads(std::string_view variable) const {
        return (loader_.variables.empty() && loader_.vendorsFolder.empty()) ||
               includes(loader_.variables, variable);
    }

    [[nodiscard]] std::string unless(std::string_view variable) const {
        return reads(variable) ? "" : formatText("it does not read {}", variable);
    }

    void add(std::vector<Driver> found, const std::string& whyIgnored = "") {
        for (Driver& driver : found) {
            driver.path = locateLibrary(machine_, driver.library);
            if (whyIgnored.empty()) {
                drivers_.push_back(driver);
            } else if (!driver.problem) {
                ignored_.push_back(hidden(driver, DriverProblem::IgnoredByLoader, whyIgnored));
            }
        }
    }

    void findInVendors() {
        const std::string vendors = machine_.variable("OCL_ICD_VENDORS");
        const std::string vendorPath = machine_.variable("OPENCL_VENDOR_PATH");
        const bool isOclIcd = reads("OPENCL_VENDOR_PATH");
        const std::string builtIn =
            loader_.vendorsFolder.empty() ? systemVendorsFolder : loader_.vendorsFolder;
        const std::string folder = isOclIcd && !vendorPath.empty() ? vendorPath : builtIn;

        if (machine_.isFolder(vendors) && !vendors.empty()) {
            add(readFolder(machine_, vendors), unless("OCL_ICD_VENDORS"));
        } else if (!vendors.empty()) {
            const std::string why = isOclIcd ? "" : "it takes only a folder in OCL_ICD_VENDORS";
            const std::string inFolder = folder + "/" + vendors;
            if (vendors.ends_with(".icd"))
                add({readIcdFile(machine_,
                                 !contains(vendors, "/") && machine_.exists(inFolder) ? inFolder : vendors)},
                    why);
            if (!vendors.ends_with(".icd"))
                add({{.registeredBy = "OCL_ICD_VENDORS", .library = vendors}}, why);
        }
        if (!vendors.empty() && reads("OCL_ICD_VENDORS")) return;

        add(readFolder(machine_, folder));
        if (!isOclIcd && !vendorPath.empty())
            add(readFolder(machine_, vendorPath), unless("OPENCL_VENDOR_PATH"));
        if (folder == builtIn && builtIn != systemVendorsFolder)
            add(readFolder(machine_, systemVendorsFolder), "it looks only in " + builtIn);
    }

    const Machine& machine_;
    const Loader& loader_;
    std::vector<Driver> drivers_;
    std::vector<Driver> ignored_;
};

}  // namespace

std::vector<Driver> findRegistrations(const Machine& machine, const Loader& loader) {
    return Finder(machine, loader).find();
}

std::vector<Driver> findUnregistered(const Machine& machine, const std::vector<Driver>& registered) {
    // Whoever replaces the system's list has chosen to leave the system's drivers out.
    const bool chosen =
        !machine.variable("OCL_ICD_VENDORS").empty() || !machine.variable("OPENCL_VENDOR_PATH").empty();
    Strings folders = chosen ? userLibraryFolders(machine) : libraryFolders(machine);
    if (!chosen) appendAll(folders, {"/opt/rocm/lib", "/opt/intel/oneapi/compiler/latest/lib"});

    constexpr std::array known{"libnvidia-opencl.so.1", "libamdocl64.so", "intel-opencl/libigdrcl.so",
                               "libintelocl.so",        "libpocl.so.2",   "libRusticlOpenCL.so.1",
                               "libMesaOpenCL.so.1"};
    std::vector<Driver> drivers;
    for (const std::string name : known) {
        const std::string stem = fileName(name).substr(0, fileName(name).find(".so"));
        // Another copy or version of a registered driver is not a hidden one.
        if (std::ranges::any_of(
                registered, [&](const Driver& driver) { return fileName(driver.library).starts_with(stem); }))
            continue;
        for (const std::string& folder : folders) {
            const std::string path = formatText("{}/{}", machine.realPath(folder), name);
            if (const auto elf = readElf(machine.onDisk(path)); !elf || !elf->suitsThisProcess()) continue;
            drivers.push_back(hidden({.library = path, .path = path}, DriverProblem::Unregistered, ""));
            break;
        }
    }
    return drivers;
}

}  // namespace clscope::install

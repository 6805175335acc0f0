#pragma once

#include "core/base/enum_names.h"
#include "core/base/version.h"
#include "core/model/answers.h"

// Recorded facts about how OpenCL is installed. Judging them is the job of core/analysis.

namespace clscope {

inline constexpr const char* systemVendorsFolder = "/etc/OpenCL/vendors";

enum class LoaderState : std::uint8_t { Ok, Missing, Unusable };
constexpr auto namesOf(LoaderState /*tag*/) {
    return enumNames("ok", "missing", "unusable");
}

/// An ICD loader: the libOpenCL that programs link against.
struct Loader {
    LoaderState state = LoaderState::Missing;
    std::string path;
    /// The newest version all of whose functions it exports.
    std::optional<Version> exports;
    Strings lacks;
    /// Why it is not usable.
    std::string detail;
    std::string maker;
    std::string package;
    /// Its answers about itself, by CL_ICDL_ name.
    Dictionary<std::string> properties;
    /// The environment variables through which it finds drivers.
    Strings variables;
    /// The folder of .icd files that it reads by default.
    std::string vendorsFolder;

    bool operator==(const Loader&) const = default;
};

struct HeaderFile {
    std::string path;
    std::optional<Version> version;
    std::string package;

    bool operator==(const HeaderFile&) const = default;
};

/// A display controller on the PCI bus.
struct PciGpu {
    std::string address;
    std::uint64_t vendorId = 0;
    std::uint64_t deviceId = 0;
    std::string kernelDriver;
    bool drivesDisplay = false;
    std::uint64_t largestBarBytes = 0;
    /// For a card on amdgpu: whether ROCm's kernel side took it.
    std::optional<bool> inKfd;

    bool operator==(const PciGpu&) const = default;
};

struct DeviceNode {
    std::string path;
    std::string group;
    bool denied = false;
    /// The user is in the group, but this login began before that.
    bool needsNewLogin = false;

    bool operator==(const DeviceNode&) const = default;
};

struct NvidiaState {
    std::string moduleVersion;
    std::string libraryVersion;
    bool uvmLoaded = false;

    bool operator==(const NvidiaState&) const = default;
};

enum class Ending : std::uint8_t { Finished, Crashed, TimedOut };
constexpr auto namesOf(Ending /*tag*/) {
    return enumNames("finished", "crashed", "timed_out");
}

/// A platform as an ordinary program sees it.
struct SeenPlatform {
    std::string name;
    std::string version;
    Strings devices;

    bool operator==(const SeenPlatform&) const = default;
};

enum class TrialKind : std::uint8_t {
    Together,     ///< Everything through the loader, in the user's environment.
    TogetherRun,  ///< The same, and a kernel run on the devices of drivers[0].
    Pair,         ///< Two drivers alone.
    CxxProgram,   ///< One driver, after the system's libstdc++.
    Remedy,       ///< One driver, with its registration mended or variables set.
    NoOverrides,  ///< Everything, without the variables that redirect the loader.
    OtherLoader,  ///< Everything, through a loader that is not the one in use.
};
constexpr auto namesOf(TrialKind /*tag*/) {
    return enumNames("together", "together_run", "pair", "cxx_program", "remedy", "no_overrides",
                     "other_loader");
}

/// What a worker saw when it loaded drivers in some other way than one at a time.
struct Trial {
    TrialKind kind = TrialKind::Together;
    /// Indexes into Report::drivers.
    Numbers drivers;
    std::string loader;
    Dictionary<std::string> variables;
    Ending ending = Ending::Finished;
    /// How it died, or why a library did not load.
    std::string detail;
    std::vector<SeenPlatform> platforms;
    /// A report keeps the excuse in place of such a trial, so this is never saved.
    std::optional<Excuse> excuse;

    [[nodiscard]] Strings deviceNames() const;
    bool operator==(const Trial&) const = default;
};

struct Installation {
    std::vector<HeaderFile> headers;
    /// The loaders on the library path and in SDK folders, other than the one in use.
    std::vector<Loader> otherLoaders;
    /// The file that -lOpenCL finds; empty when there is none.
    std::string linkLibrary;
    std::vector<PciGpu> gpus;
    std::vector<DeviceNode> nodes;
    std::optional<NvidiaState> nvidia;
    /// Any of "container", "flatpak", "snap", "wsl", "conda" and "service".
    Strings surroundings;
    bool wasSuspended = false;
    /// A kernel cache folder that cannot be written.
    std::string unwritableCache;
    /// The locale's name, where it writes decimals with a comma.
    std::string commaLocale;

    bool operator==(const Installation&) const = default;
};

}  // namespace clscope

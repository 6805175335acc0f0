#pragma once

#include "core/model/installation.h"

namespace clscope {

enum class DriverState : std::uint8_t {
    Ok,
    NoDevices,
    Duplicate,
    BadRegistration,
    Unloadable,
    Crashed,
    TimedOut
};
constexpr auto namesOf(DriverState /*tag*/) {
    return enumNames("ok", "no_devices", "duplicate", "bad_registration", "unloadable", "crashed",
                     "timed_out");
}

/// Why a driver's state is BadRegistration or Unloadable.
enum class DriverProblem : std::uint8_t {
    BadIcdFile,
    Unregistered,
    IgnoredByLoader,
    LibraryMissing,
    DependencyMissing,
    NotALibrary,
    WrongArchitecture,
    NotAnIcd,
    LoadFailed,
};
constexpr auto namesOf(DriverProblem /*tag*/) {
    return enumNames("bad_icd_file", "unregistered", "ignored_by_loader", "library_missing",
                     "dependency_missing", "not_a_library", "wrong_architecture", "not_an_icd",
                     "load_failed");
}

/// What sets a problem apart from others of its kind.
enum class Circumstance : std::uint8_t { TurnedOff, Unreadable, For32Bits };
constexpr auto namesOf(Circumstance /*tag*/) {
    return enumNames("turned_off", "unreadable", "for_32_bits");
}

/// How calls reach a driver.
enum class Route : std::uint8_t {
    Loader,      ///< Through the system's loader, restricted to this driver.
    Direct,      ///< Through the driver's own dispatch table.
    Standalone,  ///< The library is no ICD: it is the libOpenCL that programs link against.
};
constexpr auto namesOf(Route /*tag*/) {
    return enumNames("loader", "direct", "standalone");
}

enum class Stage : std::uint8_t { Load, List, Property, Formats, Loader, Context, Build, Run, Exit };
constexpr auto namesOf(Stage /*tag*/) {
    return enumNames("load", "list", "property", "formats", "loader", "context", "build", "run", "exit");
}

/// A call into a driver, announced beforehand so that a crash or a hang has a name.
struct Step {
    Stage stage = Stage::Load;
    /// The property, function or kernel concerned.
    std::string name;
    /// Positions within the driver, and within the platform.
    std::optional<std::size_t> platform;
    std::optional<std::size_t> device;

    bool operator==(const Step&) const = default;
};

/// "while answering CL_DEVICE_NAME".
std::string describe(const Step& step);

/// A worker's death.
struct Incident {
    Ending ending = Ending::Crashed;
    Step step;
    /// The cause in words, as driversDeath() gives them.
    std::string how;
    /// The end of what the driver printed.
    std::string output;
    Cause cause;

    bool operator==(const Incident&) const = default;
};

/// "the driver crashed (SIGSEGV) while answering CL_DEVICE_NAME".
std::string describe(const Incident& incident);

struct Driver {
    /// An .icd file or an environment variable; empty for a driver that nothing registers.
    std::string registeredBy;
    std::string library;
    DriverState state = DriverState::Ok;
    std::optional<DriverProblem> problem;
    std::string detail;
    /// The file that `library` resolves to.
    std::string path;
    std::string package;
    Strings missingDependencies;
    std::optional<std::size_t> duplicateOf;
    std::optional<Route> route;
    std::vector<Incident> incidents;
    std::optional<Circumstance> circumstance;
    /// Why it was not heard in full, where that was not its fault.
    std::optional<Excuse> excuse;
    /// How long it took to describe its first device, where that was unusually long.
    std::optional<double> startSeconds;

    bool operator==(const Driver&) const = default;
};

}  // namespace clscope

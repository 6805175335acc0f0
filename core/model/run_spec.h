#pragma once

#include "core/model/json/fields.h"
#include "core/model/kernel_build.h"

// How a user wants a kernel run, in the words of the command line. docs/kernel-run.md has their meaning.

namespace clscope {

/// A file on the machine that does the run, or else the bytes that came from another.
struct DataFile {
    std::string path;
    std::string hex;

    bool operator==(const DataFile&) const = default;
};

void fields(auto& map, DataFile& file) {
    map("path", file.path);
    map("hex", file.hex, TextKind::Code);
}

struct TunedMacro {
    std::string name;
    Strings values;

    bool operator==(const TunedMacro&) const = default;
};

void fields(auto& map, TunedMacro& macro) {
    map.need("name", macro.name);
    map.need("values", macro.values);
}

struct RunSpec {
    /// With its headers in it.
    KernelSource source;
    /// May be empty when the source has only one.
    std::string kernel;
    /// Sizes with commas between. Without `local`, the driver chooses.
    std::string global;
    std::string local;
    /// By the name of a parameter: "3", "random[64]", "@in.npy".
    Dictionary<std::string> arguments;
    Dictionary<std::string> expectations;
    /// The text of a scenario file, which then stands for all of the above, and which of its cases to run.
    std::string scenario;
    std::string caseName;
    /// All that those name, by that name.
    Dictionary<DataFile> files;

    std::optional<double> tolerance;
    bool referee = true;
    bool tunesLocal = false;
    std::vector<TunedMacro> macros;

    [[nodiscard]] bool tunes() const { return tunesLocal || !macros.empty(); }
    bool operator==(const RunSpec&) const = default;
};

void fields(auto& map, RunSpec& spec) {
    map.keep("source", spec.source);
    map("kernel", spec.kernel);
    map("global", spec.global);
    map("local", spec.local);
    map("arguments", spec.arguments);
    map("expectations", spec.expectations);
    map("scenario", spec.scenario, TextKind::Code);
    map("case", spec.caseName);
    map("files", spec.files);
    map("tolerance", spec.tolerance);
    map.keep("referee", spec.referee);
    map("tunes_local", spec.tunesLocal);
    map("macros", spec.macros);
}

enum class Passing : std::uint8_t { Value, Buffer, Local, Image, Sampler };
constexpr auto namesOf(Passing /*tag*/) {
    return enumNames("value", "buffer", "local", "image", "sampler");
}

struct Parameter {
    std::string name;
    Passing passing = Passing::Value;
    /// For a pointer, what it points to. A typedef of a number is resolved, as in "float4".
    std::string type;
    /// The size of a struct, which is passed as raw bytes. Zero for any other type.
    std::uint64_t structBytes = 0;
    /// Of an image: "read_only", "write_only" or "read_write".
    std::string access;

    bool operator==(const Parameter&) const = default;
};

void fields(auto& map, Parameter& parameter) {
    map.need("name", parameter.name, TextKind::Code);
    map.need("passing", parameter.passing);
    map.need("type", parameter.type, TextKind::Code);
    map("struct_bytes", parameter.structBytes);
    map("access", parameter.access, TextKind::Code);
}

struct Signature {
    std::string kernel;
    std::vector<Parameter> parameters;

    bool operator==(const Signature&) const = default;
};

void fields(auto& map, Signature& signature) {
    map.need("kernel", signature.kernel, TextKind::Code);
    map.keep("parameters", signature.parameters);
}

}  // namespace clscope

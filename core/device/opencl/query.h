#pragma once

#include "core/catalog/properties.h"
#include "core/device/opencl/api.h"

// Queries that believe nothing about the size or the form of an answer.

namespace clscope::opencl {

/// One of the clGet…Info functions, with its object and name filled in.
using Getter = std::function<cl_int(std::size_t room, void* value, std::size_t* size)>;

Getter platformGetter(cl_platform_id platform, cl_uint name);
Getter deviceGetter(cl_device_id device, cl_uint name);

struct Reading {
    std::optional<PropertyValue> value;
    /// Why there is no value, or what is wrong with the one there is.
    std::string complaint;
    bool malformed = false;
    cl_int status = CL_SUCCESS;
};

/// Puts a handle into words. Its address would differ from run to run.
using HandleNamer = std::function<std::string(const void*)>;

Reading query(const Getter& get, catalog::Type type, const HandleNamer& nameHandle = {});
/// Empty when the query fails.
std::string queryText(const Getter& get);
std::optional<std::uint64_t> queryNumber(const Getter& get, catalog::Layout layout);

/// The value that an answer's bytes hold.
Reading decode(std::string_view bytes, catalog::Type type, const HandleNamer& nameHandle = {});
/// How many bytes an answer of this layout has; zero where that varies.
std::size_t fixedSize(catalog::Layout layout);

}  // namespace clscope::opencl

#pragma once

#include "core/scenario/data.h"

// NumPy's .npy files. Errors complete "Cannot use FILE: …".

namespace clscope::scenario {

struct NpyArray {
    Data data;
    /// The slowest dimension first.
    Numbers shape;
};

/// By its name or by its start.
bool isNpy(std::string_view name, const Blob& file);

/// With `wanted`, it must hold that type.
Result<NpyArray> readNpy(const Blob& file, std::optional<Element> wanted = {});
/// What comes before the values.
std::string npyHeader(Element element, std::uint64_t count);

Result<Data> rawData(std::string_view name, const Blob& file, Element element);
/// The values in a .npy file, or else in raw bytes.
Result<Data> dataIn(std::string_view name, const Blob& file, Element element);

}  // namespace clscope::scenario

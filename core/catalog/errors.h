#pragma once

#include <span>

#include "core/base/text.h"

namespace clscope::catalog {

struct ErrorCode {
    int code = 0;
    std::string_view name;
    /// What it means, and what usually causes it.
    std::string_view causes;
    /// The CL_DEVICE_ properties that bear on it, without that prefix, between spaces.
    std::string_view limits;
};

std::span<const ErrorCode> errorCodes();

/// The codes that a number or a name stands for. The sign, the CL_ prefix and letter case are optional.
std::vector<ErrorCode> findErrors(std::string_view codeOrName);

/// "CL_INVALID_VALUE (-30)".
std::string errorText(int code);
/// Why a query has no answer: "the driver answered CL_INVALID_VALUE (-30)".
std::string refusalText(int code);

}  // namespace clscope::catalog

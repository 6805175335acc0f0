#pragma once

#include <string>
#include <utility>

#include <tl/expected.hpp>

namespace clscope {

/// A value, or a sentence that tells the user why there is none.
template <class T = void>
using Result = tl::expected<T, std::string>;

inline tl::unexpected<std::string> failure(std::string why) {
    return tl::make_unexpected(std::move(why));
}

}  // namespace clscope

#pragma once

#include <functional>

#include "core/base/text.h"

// Property tests. Each tries some hundreds of inputs, and prints the smallest that it can find to fail.
// The seed is fixed; RC_PARAMS="seed=2 max_success=100000" searches elsewhere and longer.

namespace clscope::test {

using TextProperty = std::function<bool(const std::string&)>;

bool forAllBytes(const TextProperty& property);
/// Text strung together from `pieces`, which gets further into a parser than random bytes do.
bool forAllTextFrom(const Strings& pieces, const TextProperty& property);
/// `original` with a few stretches overwritten, removed or repeated, and perhaps cut short.
bool forAllDamageTo(const std::string& original, const TextProperty& property);
/// Every way of cutting `whole` into pieces.
bool forAllCutsOf(const std::string& whole, const std::function<bool(const Strings&)>& property);
bool forAllNumbers(const std::function<bool(std::uint64_t)>& property);

}  // namespace clscope::test

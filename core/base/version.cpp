#include "core/base/version.h"

#include "core/base/text.h"

namespace clscope {

std::optional<Version> findVersion(std::string_view text) {
    constexpr std::string_view digits = "0123456789";
    for (auto dot = text.find('.'); dot != std::string_view::npos; dot = text.find('.', dot + 1)) {
        const auto before = text.substr(0, dot);
        const auto after = text.substr(dot + 1);
        const auto first = parseUnsigned(before.substr(before.find_last_not_of(digits) + 1));
        const auto second = parseUnsigned(after.substr(0, after.find_first_not_of(digits)));
        if (first && second && *first < 10000 && *second < 10000) {
            return Version{.major = static_cast<unsigned>(*first), .minor = static_cast<unsigned>(*second)};
        }
    }
    return std::nullopt;
}

std::string toText(Version version) {
    return formatText("{}.{}", version.major, version.minor);
}

std::string packedVersionText(std::uint64_t packed) {
    return formatText("{}.{}.{}", packed >> 22U, (packed >> 12U) & 0x3FFU, packed & 0xFFFU);
}

unsigned targetMacro(Version version) {
    return (version.major * 100) + (version.minor * 10);
}

}  // namespace clscope

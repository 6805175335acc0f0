#pragma once

#include <cstdint>

namespace clscope::ui {

enum class Theme : std::uint8_t { System, Light, Dark };

void applyTheme(Theme theme);

}  // namespace clscope::ui

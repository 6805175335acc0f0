#pragma once

#include <QObject>
#include <cstdint>
#include <functional>

namespace clscope::ui {

enum class Theme : std::uint8_t { System, Light, Dark };

void applyTheme(Theme theme);
/// For what holds colours of its own, as charts and dots do. It is called for as long as `owner` lives.
void onThemeChange(const QObject* owner, const std::function<void()>& recolour);

}  // namespace clscope::ui

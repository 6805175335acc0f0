#pragma once

#include <QScrollArea>

// What makes the window usable without a mouse.

namespace clscope::ui {

/// Makes Tab go through `root` as its layouts show it. Qt goes by when each widget was made, and most of
/// ours are made as answers arrive.
void tabInReadingOrder(QWidget* root);

/// Puts a widget in a frameless area that scrolls. Tab stops there only while there is something to scroll
/// to, and the scroll bars then show the focus.
QScrollArea* scrolling(QWidget* content);

}  // namespace clscope::ui

#pragma once

#include "core/present/document.h"

namespace clscope::exporting {

struct Terminal {
    std::size_t columns = 100;
    bool colour = false;
};

/// For a terminal. Nothing that a driver wrote can move the cursor or change a colour.
std::string toText(const present::Document& document, Terminal terminal);

/// With tabs between cells, as a spreadsheet takes from the clipboard.
std::string toTabbed(const present::Table& table);

}  // namespace clscope::exporting

#pragma once

#include "core/model/report.h"

namespace clscope::compare {

/// Adds some devices of another report, labelled with `origin`, so that matrices show them as further
/// columns. The result is only for showing: its findings are those of the first.
void addBeside(Report& report, const Report& other, const std::string& origin,
               const std::vector<std::size_t>& devices);

}  // namespace clscope::compare

#pragma once

#include "tests/support/machine.h"

namespace clscope::test {

/// The paths of the reproducers that a bundle's folder holds for a check, or for all checks.
QStringList reproducersIn(const QString& bundle, const QString& check = {});

/// Compiles a reproducer as strict C99, with every warning an error.
Run compileReproducer(const QString& source);
/// Runs what compileReproducer() made of `source`. Without `device`, it looks for the one it was made for.
Run runReproducer(const Machine& machine, const QString& source, const QString& device = {});

}  // namespace clscope::test

#pragma once

namespace clscope::worker {

/// Reads one request from standard input, serves it, and sends events on standard output.
/// Returns the exit status. This is the only code in clscope that may load a driver.
int serve();

}  // namespace clscope::worker

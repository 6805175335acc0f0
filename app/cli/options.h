#pragma once

#include <map>
#include <optional>

#include "core/export/report_file.h"

namespace clscope::cli {

enum class Exit : std::uint8_t { Done = 0, AnswerIsNo = 1, NotDone = 2 };

/// The command line, whichever command it is for.
struct Options {
    /// Where each form goes; "-" is standard output.
    std::map<exporting::Form, std::string> outputs;
    Strings devices;
    std::optional<std::string> only;
    std::optional<double> timeout;
    bool identify = false;

    /// The file to show or build, the code to explain, or the bundle to write.
    std::string subject;
    std::string require;
    bool verify = false;
    std::string buildOptions;
    std::string reproducer;
};

using Command = Result<Exit> (*)(const Options&);

Result<Exit> list(const Options& options);
Result<Exit> info(const Options& options);
Result<Exit> doctor(const Options& options);
Result<Exit> check(const Options& options);
Result<Exit> bench(const Options& options);
Result<Exit> report(const Options& options);
Result<Exit> show(const Options& options);
Result<Exit> select(const Options& options);
Result<Exit> build(const Options& options);
Result<Exit> explain(const Options& options);
Result<Exit> bundle(const Options& options);

}  // namespace clscope::cli

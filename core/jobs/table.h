#pragma once

#include "core/jobs/build_everywhere.h"
#include "core/jobs/explore.h"
#include "core/jobs/run_kernel.h"
#include "core/jobs/run_tasks.h"
#include "core/jobs/trace_program.h"

namespace clscope::jobs {

/// Every job. One that stands here works over ssh.
template <template <class...> class Of>
using EveryJob = Of<Explore,  //
                    Tasks,    //
                    Build,    //
                    Run,      //
                    TraceProgram>;

}  // namespace clscope::jobs

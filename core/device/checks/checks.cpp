#include "core/device/checks/checks.h"

namespace clscope::checks {

void run(std::string_view id, Probe& probe) {
    static const Dictionary<void (*)(Probe&)> all{
        {"kernel.run", kernelRun},
        {"kernel.long_loop", longLoop},
        {"kernel.printf", kernelPrintf},
        {"kernel.vector_load", vectorLoad},
        {"workgroup.sweep", workGroupSweep},
        {"image.write_2d", imageWrite2d},
        {"image.write_3d", imageWrite3d},
        {"image.read_write", imageReadWrite},
        {"image.formats", imageFormats},
        {"fp64.arithmetic", fp64Arithmetic},
        {"fp64.math", fp64Math},
        {"fp32.math", fp32Math},
        {"fp32.denormals", fp32Denormals},
        {"fp16.arithmetic", fp16Arithmetic},
        {"fp16.math", fp16Math},
        {"atomics.int32", atomicsInt32},
        {"atomics.int64", atomicsInt64},
        {"subgroups.reduce", subGroupReduce},
        {"memory.max_alloc", maxAlloc},
        {"memory.svm", sharedVirtualMemory},
        {"timer.profiling", profilingTimer},
        {"language.c1_1", [](Probe& each) { languageVersion(each, {1, 1}); }},
        {"language.c1_2", [](Probe& each) { languageVersion(each, {1, 2}); }},
        {"language.c2_0", [](Probe& each) { languageVersion(each, {2, 0}); }},
        {"language.c3_0", [](Probe& each) { languageVersion(each, {3, 0}); }},
        {"language.cpp", languageCpp},
        {"language.spirv", languageSpirv},
    };
    all.at(std::string(id))(probe);
}

}  // namespace clscope::checks

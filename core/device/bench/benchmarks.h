#pragma once

#include "core/device/bench/bench.h"

namespace clscope::bench {

using Benchmark = void (*)(Bench&);
Benchmark benchmarkNamed(const std::string& id);

void multiplyAdd(Bench& bench, std::string_view type);
void dotProduct(Bench& bench);
void matrixUnits(Bench& bench, std::string_view type);
void memoryRead(Bench& bench);
void memoryWrite(Bench& bench);
void memoryCopy(Bench& bench);
void workingSet(Bench& bench);
void localMemory(Bench& bench);
void latency(Bench& bench);
void imageRead(Bench& bench);
void imageWrite(Bench& bench);
void transfer(Bench& bench, bool toDevice);
void roundTrip(Bench& bench);
void groupThroughput(Bench& bench);

}  // namespace clscope::bench

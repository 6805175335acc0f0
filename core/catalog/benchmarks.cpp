#include "core/catalog/benchmarks.h"

#include "core/catalog/claims.h"
#include "described/benchmarks.h"

namespace clscope::catalog {

std::span<const BenchmarkInfo> benchmarks() {
    static const auto table = [] {
        auto rows = described::bench::all;
        std::ranges::sort(rows, {}, [](const BenchmarkInfo& row) { return std::pair(row.place, row.id); });
        return rows;
    }();
    return table;
}

BenchmarkInfo benchmarkInfo(std::string_view id) {
    const auto found = std::ranges::find(benchmarks(), id, &BenchmarkInfo::id);
    return found == benchmarks().end() ? BenchmarkInfo{.id = id, .label = id} : *found;
}

std::string_view benchmarkFor(Role role) {
    const auto found = std::ranges::find(benchmarks(), role, &BenchmarkInfo::role);
    return found == benchmarks().end() ? std::string_view() : found->id;
}

}  // namespace clscope::catalog

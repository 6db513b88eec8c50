#include <benchmark/benchmark.h>

#include "hashlife/rule_space.hpp"

namespace hashlife {
namespace {

// The work is done on another thread, so the time is the whole process's.
void rule_space(benchmark::State& state, const char* rle, const RuleQuery& query) {
  const Pattern pattern = Universe({.threads = 1}).parse(rle);
  while (state.KeepRunning()) benchmark::DoNotOptimize(search_rules(pattern, query, {{.threads = 1}}));
}
BENCHMARK_CAPTURE(rule_space, t_3x4, "3o$bo!", {3, 4})
    ->MeasureProcessCPUTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(rule_space, glider_4x4_p5, "bo$2bo$3o!", {4, 4, 5})
    ->MeasureProcessCPUTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace hashlife

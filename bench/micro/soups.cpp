#include <benchmark/benchmark.h>

#include "hashlife/batch.hpp"
#include "hashlife/soup.hpp"

namespace hashlife {
namespace {

// The work is done on another thread, so the time is the whole process's.
void soups(benchmark::State& state, const char* rule, const char* symmetry, std::uint64_t count) {
  while (state.KeepRunning())
    benchmark::DoNotOptimize(
        search_soups({"k_test", Rule::parse(rule), symmetry}, {0, count}, {{.threads = 1}}));
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(count));
}
BENCHMARK_CAPTURE(soups, life, "B3/S23", "C1", 20'000)
    ->MeasureProcessCPUTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(soups, life_d8, "B3/S23", "D8_1", 4000)
    ->MeasureProcessCPUTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(soups, highlife, "B36/S23", "C1", 4000)
    ->MeasureProcessCPUTime()
    ->Unit(benchmark::kMillisecond);

void batch_of_soups(benchmark::State& state, const BatchJob& job) {
  std::vector<BatchItem> items(200);
  for (std::size_t i = 0; i < items.size(); ++i)
    items[i].text = make_soup(Universe(), "k_test" + std::to_string(i)).to_string();
  while (state.KeepRunning()) benchmark::DoNotOptimize(run_batch(items, job, {{.threads = 1}}));
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(items.size()));
}
BENCHMARK_CAPTURE(batch_of_soups, run_1000, {BatchJob::Task::kRun, 1000})
    ->MeasureProcessCPUTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(batch_of_soups, settle, {BatchJob::Task::kSettle})
    ->MeasureProcessCPUTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace hashlife

#include <benchmark/benchmark.h>

#include "hashlife/universe.hpp"
#include "hashlife/when.hpp"

namespace hashlife {
namespace {

constexpr const char* kGosperGun =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

// The argument is the number of events. The time for each should not grow with it.
void when_events(benchmark::State& state, const char* text, const Condition& condition) {
  const auto events = static_cast<std::size_t>(state.range(0));
  while (state.KeepRunning()) {
    if (when(Universe({.threads = 1}).parse(text), condition, {.events = events}).generations.size() !=
        events)
      state.SkipWithError("some events were not found");
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

void at_three_sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(1000)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(when_events, blinker_changes, "3o!", {Condition::Kind::kChanges, {-5, -5, 10, 10}, 0})
    ->Apply(at_three_sizes);
BENCHMARK_CAPTURE(when_events, gliders_cross, kGosperGun, {Condition::Kind::kTouches, {40, 0, 1, 100}, 0})
    ->Apply(at_three_sizes);
BENCHMARK_CAPTURE(when_events, beacon_population, "2o$o$3bo$2b2o!",
                  {Condition::Kind::kPopulationAbove, {}, 7})
    ->Apply(at_three_sizes);

}  // namespace
}  // namespace hashlife

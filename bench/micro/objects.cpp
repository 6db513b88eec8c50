// The time for each object should not depend on how many there are.

#include <benchmark/benchmark.h>

#include <random>

#include "hashlife/identify.hpp"
#include "hashlife/synthesis.hpp"
#include "hashlife/universe.hpp"

namespace hashlife {
namespace {

// Two streams of gliders that pass each other and a row of blocks, all unevenly spaced.
Pattern scattered_objects(std::int64_t count) {
  const Universe universe({.threads = 1});
  const std::array<std::vector<Point>, 3> kinds{universe.read_text("bo$2bo$3o!").pattern.cells(),
                                                universe.read_text("3o$o$bo!").pattern.cells(),
                                                universe.read_text("2o$2o!").pattern.cells()};
  std::mt19937 random(1);
  std::vector<Point> cells;
  for (std::int64_t i = 0, along = 0; i < count; ++i) {
    along += 3 + static_cast<std::int64_t>(random() % 4);
    const std::int64_t x = i % 3 == 0 ? -along : along;
    for (const Point& cell : kinds.at(i % 3)) cells.push_back(cell + Point{x, x + i % 3 * 40});
  }
  return universe.from_cells(cells);
}

void many_objects(benchmark::State& state, bool (*is_answered)(const Pattern&)) {
  while (state.KeepRunning()) {
    state.PauseTiming();
    const Pattern pattern = scattered_objects(state.range(0));
    state.ResumeTiming();
    if (!is_answered(pattern)) state.SkipWithError("the answer is wrong");
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

void by_tens(benchmark::internal::Benchmark* sizes) {
  sizes->Arg(1000)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(many_objects, settle, [](const Pattern& all) {
  return settle(all).has_value();
})->Apply(by_tens);
BENCHMARK_CAPTURE(many_objects, identify, [](const Pattern& all) {
  return identify(all).kind == "ash";
})->Apply(by_tens);
BENCHMARK_CAPTURE(many_objects, synthesis, [](const Pattern& all) {
  return check_synthesis(all).rewindable;
})->Apply(by_tens);

}  // namespace

}  // namespace hashlife

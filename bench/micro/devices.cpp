// Jumps on the best OpenCL device, without starting it and without reading the file, but with the tree's way
// there and back. HASHLIFE_PATTERNS names the folder that holds caterpillar.mc.gz.

#include <benchmark/benchmark.h>

#include <cstdlib>
#include <random>

#include "hashlife/devices.hpp"
#include "hashlife/universe.hpp"

namespace hashlife {
namespace {

std::optional<Universe> started_or_skip(benchmark::State& state, EngineKind engine) {
  if (devices().empty()) {
    state.SkipWithError("SKIPPED: there is no OpenCL device");
    return std::nullopt;
  }
  Universe universe({.engine = engine, .device = "opencl"});
  universe.parse("3o!").advance(1);
  state.SetLabel(universe.stats().device.name);
  return universe;
}

void device_caterpillar(benchmark::State& state) {
  const char* const folder = std::getenv("HASHLIFE_PATTERNS");
  const auto path = std::filesystem::path(folder != nullptr ? folder : ".") / "caterpillar.mc.gz";
  if (!exists(path)) return state.SkipWithError("SKIPPED: set HASHLIFE_PATTERNS to the caterpillar's folder");
  const std::optional<Universe> universe = started_or_skip(state, EngineKind::kHashlife);
  if (!universe) return;
  const Pattern start = universe->load(path);
  std::optional<Pattern> end;
  for ([[maybe_unused]] auto once : state) end = start.advance(1024);
  if (!end || end->population() != 11'939'094) state.SkipWithError("WRONG");
}

// On a torus, in a rule that never calms down, so that no tile sleeps. A card gets a larger one than a
// processor.
void device_soup(benchmark::State& state) {
  const std::optional<Universe> universe = started_or_skip(state, EngineKind::kTiles);
  if (!universe) return;
  const bool is_card = devices()[0].kind == "gpu";
  const std::int64_t side = is_card ? 16384 : 2048;
  const std::int64_t generations = is_card ? 65536 : 2048;
  std::mt19937 random(1);
  std::string text;
  for (std::int64_t cell = 0; cell < side * side; ++cell)
    text.append(cell % side == 0 && cell > 0 ? "$" : "").push_back(random() % 2 == 0 ? 'b' : 'o');
  const std::string size = std::to_string(side);
  const Pattern start = universe->parse("x = " + size + ", y = " + size + ", rule = B34/S34:T" + size + "," +
                                        size + "\n" + text + "!");
  start.advance(1);
  for ([[maybe_unused]] auto once : state) benchmark::DoNotOptimize(start.advance(generations));
  state.counters["cells"] = {static_cast<double>(side * side * generations), benchmark::Counter::kIsRate};
}

// Once each, since a second jump would find the first in the memo.
BENCHMARK(device_caterpillar)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(device_soup)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace hashlife

#include <benchmark/benchmark.h>

#include <random>

#include "store/collector.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kMemory = std::size_t{4} << 30;
constexpr std::size_t kBatch = 160;

void intern_batch(Store& store, const auto& next_number) {
  std::array<Quad, kBatch> keys{};
  std::array<Id, kBatch> ids{};
  for (Quad& key : keys) {
    const auto number = static_cast<Id>(next_number());
    key = {number % 64 + 1, number / 64 % 64, number / 4096 % 64, number / 262144};
  }
  SquareTable& table = store.nodes(kLeafLevel + 1);
  table.reserve(kBatch, store.pool(), Alone{});
  table.intern(keys.data(), kBatch, ids.data(), Alone{});
  benchmark::DoNotOptimize(ids);
}

void fill(Store& store, std::int64_t entries) {
  for (std::uint16_t i = 1; i <= 64; ++i) store.make(Leaf{{i}});
  for (std::int64_t number = 0; number < entries;) intern_batch(store, [&] { return number++; });
}

void table_hit(benchmark::State& state) {
  Store store(kMemory, 1);
  fill(store, state.range(0));
  std::minstd_rand random(1);
  while (state.KeepRunningBatch(kBatch)) intern_batch(store, [&] { return random() & (state.range(0) - 1); });
}
BENCHMARK(table_hit)->Arg(1 << 12)->Arg(1 << 18)->Arg(1 << 23);

void table_insert_and_grow(benchmark::State& state) {
  while (state.KeepRunningBatch(state.range(0))) {
    Store store(kMemory, 1);
    fill(store, state.range(0));
  }
}
BENCHMARK(table_insert_and_grow)->Arg(1 << 12)->Arg(1 << 22);

void collect_half(benchmark::State& state) {
  while (state.KeepRunningBatch(state.range(0))) {
    state.PauseTiming();
    Store store(kMemory, 1);
    fill(store, state.range(0));
    state.ResumeTiming();
    collect(store, store.budget().used() / 2);
  }
}
BENCHMARK(collect_half)->Arg(1 << 22);

}  // namespace
}  // namespace hashlife

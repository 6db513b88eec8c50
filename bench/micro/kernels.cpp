#include <benchmark/benchmark.h>

#include <random>

#include "kernel/kernel.hpp"

namespace hashlife {
namespace {

constexpr std::array<const char*, 3> kRules{"B3/S23", "B36/S23", "B2ce3-ck4q/S1c23-a4it"};

// Arguments: the kernel, the rule, and the side of the squares.
void base_case(benchmark::State& state) {
  constexpr std::size_t kSquares = 32;
  const Kernel& kernel = kernels()[state.range(0)];
  const Program program(Rule::parse(kRules[state.range(1)]), kernel);
  program.steps[0]->form_for(BitStep::kVectorsBeforeCompiling);
  std::mt19937 random(1);
  std::vector<Leaf> leaves(256);
  for (Leaf& leaf : leaves) std::ranges::generate(leaf.rows, std::ref(random));
  std::vector<Quad> quads(4 * kSquares);
  for (Quad& quad : quads) std::ranges::generate(quad.child, [&] { return random() % leaves.size(); });
  std::vector<Leaf> centres(4 * kSquares);
  const auto advance = state.range(2) == 32 ? kernel.advance_32 : kernel.advance_64;
  while (state.KeepRunningBatch(kSquares)) {
    advance({&program, static_cast<unsigned>(state.range(2) / 4), false}, leaves.data(), quads.data(),
            kSquares, centres.data());
    benchmark::ClobberMemory();
  }
  state.SetLabel(std::string(kernel.name) + " " + kRules[state.range(1)]);
}
BENCHMARK(base_case)->ArgsProduct({benchmark::CreateDenseRange(0, static_cast<int>(kernels().size()) - 1, 1),
                                   {0, 1, 2},
                                   {32, 64}});

}  // namespace
}  // namespace hashlife

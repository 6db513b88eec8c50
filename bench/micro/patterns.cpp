#include <benchmark/benchmark.h>

#include <random>

#include "hashlife/universe.hpp"

namespace hashlife {
namespace {

std::string soup(int side, const std::string& rule = "B3/S23") {
  std::mt19937 random(1);
  std::string rle =
      "x = " + std::to_string(side) + ", y = " + std::to_string(side) + ", rule = " + rule + "\n";
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) rle += random() % 2 == 0 ? 'b' : 'o';
    rle += "$\n";
  }
  return rle + "!";
}

// Each jump starts with an empty memo.
void jump(benchmark::State& state, const std::string& text, const char* generations) {
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(
        Universe({.threads = 1}).parse(text).advance(parse_count(generations)).population());
  }
}
BENCHMARK_CAPTURE(jump, acorn_to_2p30, "bo$3bo$2o2b3o!", "2^30")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(jump, acorn_to_1e9, "bo$3bo$2o2b3o!", "1e9")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(jump, glider_to_1e1000, "bo$2bo$3o!", "1e1000")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(jump, soup_512, soup(512), "4096")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(jump, torus_64_to_1e12, soup(64, "B3/S23:T64,64"), "1e12")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(jump, torus_1000, soup(1000, "B3/S23:T1000,1000"), "2000")->Unit(benchmark::kMillisecond);

void parse(benchmark::State& state, Format format) {
  const std::string text = Universe().parse(soup(1024)).to_string(format);
  while (state.KeepRunning()) benchmark::DoNotOptimize(Universe().parse(text));
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(text.size()));
}
BENCHMARK_CAPTURE(parse, rle, Format::kRle)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(parse, macrocell, Format::kMacrocell)->Unit(benchmark::kMillisecond);

void write(benchmark::State& state, Format format) {
  const Pattern pattern = Universe().parse(soup(1024));
  while (state.KeepRunning()) benchmark::DoNotOptimize(pattern.to_string(format));
}
BENCHMARK_CAPTURE(write, rle, Format::kRle)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(write, macrocell, Format::kMacrocell)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace hashlife

#include "viewer/plot.hpp"

#include <chrono>
#include <cmath>
#include <set>

#include "hashlife/error.hpp"

namespace hashlife::cli {
namespace {

constexpr std::size_t kMostPlotSamples = 300;
constexpr std::size_t kMostCountedGenerations = 5000;
constexpr int kMostCountedCells = 2'000'000;  // over all those generations

// Drops the sample whose neighbours are closest, on a linear and a logarithmic axis together.
void thin_samples(std::vector<Plot::Mark>& samples) {
  std::vector<double> logs;
  logs.reserve(samples.size());
  for (const Plot::Mark& sample : samples)
    logs.push_back((sample.generation - samples[0].generation + 1).log2());
  const auto place = [&](std::size_t i) {
    return logs[i] / logs.back() / 4 + std::exp2(logs[i] - logs.back());
  };
  std::size_t closest = 1;
  for (std::size_t i = 2; i + 1 < samples.size(); ++i) {
    if (place(i + 1) - place(i - 1) < place(closest + 1) - place(closest - 1)) closest = i;
  }
  samples.erase(samples.begin() + static_cast<std::ptrdiff_t>(closest));
}

}  // namespace

Plot::Counts Plot::count(const Line& line, const BigInt& generations, const Control& control) {
  Counts counts;
  if (line.population * 64 > kMostCountedCells) return counts;  // it would not get far
  BigInt cells;
  const int edges =
      line.start.rule().grid().bounded() ? 1500 : 0;  // what they cost each generation, in cells
  // A rule of long range is slow however few its cells.
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  const auto should_stop = [&] { return control.should_stop() || std::chrono::steady_clock::now() > end; };
  const auto visit = [&](const Sample& sample) {
    counts.emplace(sample.generation, sample.population);
    cells += sample.population + edges;
    if (cells > kMostCountedCells) throw Cancelled();
  };
  try {
    series(line.start, std::min<BigInt>(generations, kMostCountedGenerations), {.control = {should_stop}},
           visit);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): what was counted stands, and samples do the rest
  }
  return counts;
}

void Plot::add_counts(Counts counts) {
  counts_.merge(counts);
  while (counts_.size() > 2 * kMostCountedGenerations) counts_.erase(counts_.begin());
}

void Plot::add_sample(const BigInt& generation, const BigInt& population) {
  const auto place = std::ranges::lower_bound(samples_, generation, {}, &Mark::generation);
  if (place != samples_.end() && place->generation == generation) return;
  samples_.insert(place, {generation, population});
  if (samples_.size() > kMostPlotSamples) thin_samples(samples_);
}

void Plot::forget_from(const BigInt& generation) {
  counts_.erase(counts_.lower_bound(generation), counts_.end());
  samples_.erase(std::ranges::lower_bound(samples_, generation, {}, &Mark::generation), samples_.end());
}

std::vector<Plot::Mark> Plot::up_to(const BigInt& last) const {
  Counts known(counts_.begin(), counts_.upper_bound(last));
  for (const Mark& sample : samples_) {
    if (sample.generation <= last) known.emplace(sample.generation, sample.population);
  }
  std::vector<Mark> all;
  all.reserve(known.size());
  for (const auto& [generation, population] : known)
    all.push_back({generation, population, !all.empty() && all.back().generation + 1 == generation});

  // Of each short stretch, the lowest and the highest are enough; and the ends of a run of stretches.
  std::vector<Mark> marks;
  for (auto from = all.begin(), to = from; from != all.end(); from = to) {
    const BigInt& first = all[0].generation;
    const BigInt end = from->generation + std::min((last - first) / 120, (from->generation - first) / 16);
    to = std::find_if(from + 1, all.end(),
                      [&](const Mark& next) { return !next.is_joined || next.generation >= end; });
    const auto [lowest, highest] = std::ranges::minmax_element(from, to, {}, &Mark::population);
    std::set kept{lowest, highest};
    if (!from->is_joined) kept.insert(from);
    if (to == all.end() || !to->is_joined) kept.insert(to - 1);
    for (const auto mark : kept) marks.push_back(*mark);
  }
  return marks;
}

}  // namespace hashlife::cli

// In a regime the set of distinct patches is periodic, so its repeats propose a period. A gun whose signals
// spend long in flight shows the same patches again too soon. So a second fingerprint adds the exact cells of
// the pattern's first extent, its home, which repeat once the tips have left.

#include "period/regime_watch.hpp"

#include "pattern/access.hpp"
#include "tree/patches.hpp"

namespace hashlife {

RegimeWatch::RegimeWatch(const Pattern& start, std::optional<BigInt> horizon)
    : start_(start), latest_(start), horizon_(std::move(horizon)) {}

void RegimeWatch::begin_round(const Pattern& now) {
  by_patches_ = by_home_ = {};
  spans_.push_back(span_of(now));
  if (spans_.size() < 3 || now.rule().grid().bounded()) return;
  const auto span = spans_.rbegin();
  const BigInt spread = span[0] - span[1];
  const bool spreads = spread >= 16 && span[1] >= span[2] && spread >= (span[1] - span[2]) * 2;
  is_looking_ = spreads || now.population() > start_.population() * 2;
}

bool RegimeWatch::sees_regime(const Pattern& now) {
  latest_ = now;
  const double population = now.population().to_double();
  populations_.emplace_back((now.generation() - start_.generation()).to_double(), population);
  work_ += static_cast<std::uint64_t>(std::min(population / 16, 1e4));
  if (!is_looking_) return false;
  const std::uint64_t patches = measured(now, [&](Store& store, Node root) {
    std::uint64_t sum = now.rule().background(now.generation()) ? 1 : 0;
    for (const Patch& patch : patches_of(store, root, work_)) sum += hash_of(patch.bits);
    return sum;
  });
  const std::uint64_t home = Access::digest(now.cropped(start_.extent().value_or(Rect{}))).sums[0];
  return tries(by_home_, mix(patches, home)) || tries(by_patches_, patches);
}

bool RegimeWatch::tries(Sightings& sightings, std::uint64_t fingerprint) {
  // A stream shows every phase of its ships at once, so the patches may repeat before its far end does.
  constexpr std::array<int, 4> kMultiples{1, 2, 4, 12};
  constexpr unsigned kTriesInRound = kMultiples.size();
  constexpr int kLongestMultiplied = 4096;
  const auto [entry, is_new] = sightings.latest.emplace(fingerprint, latest_.generation());
  if (is_new || sightings.tries >= kTriesInRound) return false;
  const int multiple = kMultiples.at(sightings.tries++);
  BigInt period = latest_.generation() - std::exchange(entry->second, latest_.generation());
  if (period <= kLongestMultiplied) period *= multiple;
  std::optional<Regime> claim = propose_regime(latest_, period, std::nullopt);
  if (!claim) return false;
  is_proving_ = true;
  if ((!horizon_ || claim->last_generation() <= *horizon_) && prove_regime(*claim)) {
    regime_ = std::move(claim);
    return true;
  }
  is_proving_ = false;
  sightings.tries = kTriesInRound;  // its next proposals would fail as this one did
  return false;
}

}  // namespace hashlife

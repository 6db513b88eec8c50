// In a regime the set of distinct patches is periodic, so its repeats propose a period. A gun whose signals
// spend long in flight shows the same patches again too soon. So a second fingerprint adds the exact cells of
// the pattern's first extent, its home, which repeat once the tips have left.

#include "period/regime_watch.hpp"

#include "pattern/access.hpp"
#include "pattern/two_state.hpp"
#include "tree/patches.hpp"

namespace hashlife {

RegimeWatch::RegimeWatch(const Pattern& start, std::optional<BigInt> horizon)
    : start_(start), latest_(start), horizon_(std::move(horizon)) {}

void RegimeWatch::begin_round(const Pattern& now) {
  by_patches_ = by_home_ = {};
  is_new_round_ = true;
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
  if (std::exchange(is_new_round_, false) && is_answered && is_answered(now)) return true;
  const std::uint64_t patches = measured(now, [&](Store& store, Node root) {
    std::uint64_t sum = now.rule().background(now.generation()) ? 1 : 0;
    for (const Patch& patch : patches_of(store, root, work_)) sum += hash_of(patch.bits);
    return sum;
  });
  const std::uint64_t home = Access::digest(now.cropped(start_.extent().value_or(Rect{}))).sums[0];
  return tries(by_home_, mix(patches, home)) || tries(by_patches_, patches);
}

// The periods after which the changes in the counts of the patches repeat, and with them the tips; or 1.
int RegimeWatch::laps_to_repeat(const BigInt& period) {
  constexpr std::size_t kMostRounds = 12;
  const std::size_t looks = 24 + (std::size_t{1} << std::min(spans_.size(), kMostRounds));
  std::vector<std::uint64_t> changes;
  std::uint64_t before = 0;
  Pattern now = latest_;
  for (std::size_t look = 0; look <= looks && now.population() <= latest_.population() * 4 + 1024; ++look) {
    const std::uint64_t sum = measured(now, [&](Store& store, Node root) {
      std::uint64_t all = 0;
      for (const Patch& patch : patches_of(store, root, work_))
        all += hash_of(patch.bits) * patch.tally.count;
      return all;
    });
    if (look > 0) changes.push_back(sum - before);
    before = sum;
    const auto laps = std::ssize(changes) / 2;
    if (laps > 1 && look % 2 == 0 &&
        std::equal(changes.begin(), changes.begin() + laps, changes.begin() + laps))
      return static_cast<int>(laps);
    now = jumped(now, period);
  }
  return 1;
}

bool RegimeWatch::tries(Sightings& sightings, std::uint64_t fingerprint) {
  // A stream shows every phase of its ships at once, so the patches may repeat before its far end does.
  // The usual multiples are tried first, and then one is measured.
  constexpr unsigned kTriesInRound = 4;
  constexpr int kLongestMultiplied = 4096;
  const auto [entry, is_new] = sightings.latest.emplace(fingerprint, latest_.generation());
  if (is_new || sightings.tries >= kTriesInRound) return false;
  const unsigned tried = sightings.tries++;
  BigInt period = latest_.generation() - std::exchange(entry->second, latest_.generation());
  if (period <= kLongestMultiplied)
    period *= sightings.tries < kTriesInRound ? 1 << tried : laps_to_repeat(period);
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

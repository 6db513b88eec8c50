// The pattern is run on, twice as far each time, until it is seen to be ash whose groups never meet. Those
// groups are then run backwards on paper: the lifespan is the first generation that agrees with them.

#include "hashlife/settle.hpp"

#include <set>

#include "analysis/ash.hpp"
#include "analysis/search.hpp"
#include "analysis/two_state.hpp"
#include "api/internals.hpp"
#include "hashlife/period.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kMostAshCells = 2'000'000;
constexpr std::size_t kShortWatch = 32;
constexpr std::size_t kLongestWatch = 4096;
// A population that ash can have comes round again after this long, if its periods are the usual ones.
constexpr int kCommonPeriods = 16 * 9 * 5 * 7;

// True if the population is rising steadily, as that of ash never does for long.
bool is_growing(Pattern pattern, const BigInt& stride, const Control& control) {
  for (int i = 0; i < 8; ++i) {
    const Pattern later = pattern.advance(stride, quietly(control));
    if (later.population() <= pattern.population()) return false;
    pattern = later;
  }
  return true;
}

std::vector<CensusEntry> named_census(const Ash& ash, const Rule& rule) {
  std::vector<CensusEntry> census;
  for (const auto& [apgcode, count] : ash.census())
    census.push_back({apgcode, rule == Rule() ? common_name(apgcode) : "", count});
  std::ranges::stable_sort(census, std::greater(), &CensusEntry::count);
  return census;
}

// `ash` is the pattern `time` generations on.
std::optional<Settled> trace_back(const Pattern& start, const Ash& ash, const BigInt& time,
                                  const Control& control) {
  const std::optional<BigInt> disturbed = ash.last_interaction(-time, control);
  if (disturbed && !disturbed->is_negative()) return std::nullopt;
  const auto at = [&](const BigInt& generations) { return start.advance(generations, quietly(control)); };
  // After the last interaction the groups' paths are a true evolution: once the pattern is on it, it stays.
  const BigInt lifespan =
      least_such_that(disturbed ? time + *disturbed + 1 : 0, time, [&](const BigInt& generations) {
        return at(generations) == Internals::with_cells(start, ash.at(generations - time));
      });
  return Settled{lifespan, at(lifespan), named_census(ash, start.rule())};
}

// How `start` settled, if `now` is ash with periods of up to `watch`.
std::optional<Settled> watch_ash(const Pattern& start, const Pattern& now, std::size_t watch,
                                 const Control& control) {
  const BigInt time = now.generation() - start.generation();
  for (const std::size_t period : std::set{kShortWatch, watch}) {
    const std::optional<Ash> ash = Ash::of(now, period, control);
    if (!ash) continue;
    if (std::optional<Settled> settled = trace_back(start, *ash, time, control)) return settled;
    // A longer watch can only join groups that meet during it.
    if (now.advance(watch, quietly(control)) == Internals::with_cells(now, ash->at(watch))) break;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Settled> settle(const Pattern& pattern, const BigInt& most, const Control& control) {
  if (pattern.rule().many_states()) return settle(as_two_state(pattern, "a census"), most, control);
  if (pattern.rule().grid().bounded() || pattern.rule().strobes()) {
    throw InputError("settling is defined on the open plane with a steady background, which " +
                     pattern.rule().name() +
                     " does not have; the search for a period says when such a pattern starts to repeat");
  }
  Pattern now = pattern;
  // Spaceships need time to get clear of what they came from, so the last look is well after `most`.
  const BigInt last = most * 2 + 256;
  for (BigInt time = 64;; time = std::min(time * 2, last)) {
    const Pattern before =
        std::exchange(now, now.advance(pattern.generation() + time - now.generation(), control));
    const bool is_large = now.population() > 5000;
    const bool grows = (is_large || time == last) && now.population() > before.population() &&
                       is_growing(now, std::min<BigInt>(kCommonPeriods, time / 32), control);
    if (!grows && now.population() > kMostAshCells) {
      throw InputError("too many cells for a census: " + with_commas(now.population()) +
                       ", and the most is " + with_commas(kMostAshCells));
    }
    if (!grows) {
      const std::size_t watch = time == last
                                    ? kLongestWatch
                                    : std::clamp<BigInt>(time / 512, kShortWatch, kLongestWatch).low_bits();
      if (std::optional<Settled> settled = watch_ash(pattern, now, watch, control))
        return settled->lifespan <= most ? settled : std::nullopt;
    }
    if (time == last) return std::nullopt;
  }
}

}  // namespace hashlife

// A soup ends in one of three ways:
// - It settles within the limits, and has a `Fate`. Tiles prove that for nearly all, and `settle` for the
// rest.
// - It is seen to grow. It has no fate, and its history gives it rows (see soup_growth.hpp).
// - It passes a limit, and nothing more is known.

#include "search/soup_runner.hpp"

#include "ash/closed_up.hpp"
#include "objects/growth_code.hpp"
#include "pattern/access.hpp"

namespace hashlife {
namespace {

// In tiles. Only the longest-lived soups of Life take so many.
constexpr std::uint64_t kWorkBeforeJumping = 150'000;
// What may be spent beyond a low limit on population, to see whether a soup explodes.
constexpr std::uint64_t kWorkBeyondLimit = 100'000;
// How far the population of a small machine may vary.
constexpr std::uint32_t kSteadyPopulation = 100;
// The memo may hold this much from one soup to the next.
constexpr std::size_t kMostKeptBytes = std::size_t{16} << 20;

// Where Catagolue's rows begin.
constexpr std::uint64_t kMethuselahLifespan = 25'000;
constexpr std::uint64_t kMesslessLifespan = 500;
constexpr std::uint64_t kMegasizedPopulation = 3000;

}  // namespace

SoupRunner::SoupRunner(SoupSearch search, const UniverseOptions& options)
    : search_(std::move(search)),
      universe_(options),
      settler_(Access(universe_).program(search_.rule), Access(universe_).budget()) {}

Pattern SoupRunner::pattern_of(const Spots& soup) const {
  return hashlife::pattern_of(soup, {}, universe_.from_cells({}, search_.rule));
}

// Time for the population of a soup that settles just within the limit to be seen to repeat.
std::uint64_t SoupRunner::horizon() const { return search_.most_lifespan + search_.most_lifespan / 8 + 1024; }

// True if it is always larger in the last quarter of its run than it ever was in the second.
bool SoupRunner::grows() const {
  const std::span<const std::uint32_t> all(settler_.populations());
  const std::size_t quarter = all.size() / 4;
  return std::ranges::min(all.last(quarter)) > std::ranges::max(all.subspan(quarter, quarter));
}

SoupHistory SoupRunner::history_on_tiles(const Spots& soup) {
  constexpr std::size_t kMostSamples = 4096;
  const std::vector<std::uint32_t>& all = settler_.populations();
  const std::size_t every = all.size() / kMostSamples + 1;
  SoupHistory history{soup, {}, {}};
  for (std::size_t step = (all.size() - 1) % every; step < all.size(); step += every)
    history.populations.push_back(
        {static_cast<double>(step * Fleet::kStride), static_cast<double>(all[step])});
  return history;
}

std::optional<SoupRunner::Fate> SoupRunner::run(const Spots& soup, std::vector<std::uint32_t>* growth) {
  const Budget& budget = Access(universe_).budget();
  if (used_trees_ && budget.used() > std::min(kMostKeptBytes, budget.limit() / 4)) universe_.collect();
  used_trees_ = !Access(universe_).may_use_tiles();
  if (used_trees_) {
    SoupHistory unused;
    std::optional<Fate> fate = is_endless(pattern_of(soup), unused) ? std::nullopt : run_by_settle(soup);
    if (fate || growth == nullptr) return fate;  // otherwise tiles give it the history that it would have had
  }
  std::optional<SoupHistory> growing;
  std::optional<Fate> fate = run_on_tiles(soup, growing);
  if (growing && growth != nullptr) {
    used_trees_ = true;
    *growth = growth_rows(*growing, universe_, settler_, fits_);
  }
  return fate;
}

std::optional<SoupRunner::Fate> SoupRunner::run_on_tiles(const Spots& soup,
                                                         std::optional<SoupHistory>& growing) {
  using Stop = Settler::Stop;
  settler_.start(soup);
  Stop stop = settler_.run({horizon(), kWorkBeforeJumping, search_.most_population});
  if (stop == Stop::kWork) {
    used_trees_ = true;
    SoupHistory history = history_on_tiles(soup);
    const Pattern now = pattern_of(settler_.cells()).with_generation(settler_.time());
    if (is_endless(now, history)) {
      growing = std::move(history);
      return std::nullopt;
    }
    stop = settler_.run({horizon(), ~std::uint64_t{0}, search_.most_population});
  }
  if (stop == Stop::kSettled) return settled_fate();
  if (stop == Stop::kUndecided) return last_resort(soup, true, growing);
  if (stop == Stop::kPopulation) {
    stop = settler_.run({horizon(), settler_.work() + kWorkBeyondLimit, kExplodedPopulation});
    if (stop != Stop::kSettled) growing = history_on_tiles(soup);
    return std::nullopt;
  }
  if (grows()) {
    growing = history_on_tiles(soup);
    if (settler_.time() >= kLinearGrowthPeriods) growing->end = pattern_of(settler_.cells());
    return std::nullopt;
  }
  // Ash of many periods may not have repeated its population yet. A long watch would cost more than the run
  // itself if the limit is low.
  const bool is_steady = settler_.population_repeats();
  if (settler_.prove(std::min<std::uint64_t>(1024, settler_.time() / 64), search_.most_population))
    return settled_fate();
  return last_resort(soup, is_steady, growing);
}

// For a soup that has neither settled nor grown. If its population is steady, its bounds may still grow.
std::optional<SoupRunner::Fate> SoupRunner::last_resort(const Spots& soup, bool may_be_ash,
                                                        std::optional<SoupHistory>& growing) {
  const std::span<const std::uint32_t> all(settler_.populations());
  const auto [least, most] = std::ranges::minmax(all.subspan(all.size() / 2));
  std::optional<Fate> fate = may_be_ash ? run_by_settle(soup) : std::nullopt;
  if (!fate && search_.most_lifespan >= kLinearGrowthPeriods && most - least <= kSteadyPopulation)
    growing = {soup, {{static_cast<double>(search_.most_lifespan), static_cast<double>(most)}}, {}, true};
  return fate;
}

std::optional<SoupRunner::Fate> SoupRunner::settled_fate() {
  Fate fate{settler_.settled_by(), {}, false, {}};
  std::uint64_t most_cells = 0;
  fate.objects.reserve(2 * settler_.ash().groups().size());
  for (const Group<std::int64_t>& group : settler_.ash().groups()) {
    most_cells += group.shape->most_cells;
    for (const Shape::Part& part : settler_.shapes().parts(*group.shape)) fate.objects.push_back(part.code);
  }
  // Ash that is found beyond the limit may have formed within it.
  const std::uint64_t notable = most_cells == 0 ? kMesslessLifespan : kMethuselahLifespan;
  if (fate.settled_by < std::min(notable, search_.most_lifespan) && most_cells < kMegasizedPopulation &&
      settler_.work() <= kWorkBeforeJumping) {
    return fate;
  }
  const auto found_at = static_cast<std::int64_t>(fate.settled_by);
  fate.settled_by = settler_.lifespan();
  if (fate.settled_by > search_.most_lifespan) return std::nullopt;
  add_notable_rows(fate, settler_.ash().population(static_cast<std::int64_t>(fate.settled_by) - found_at));
  return fate;
}

void SoupRunner::add_notable_rows(Fate& fate, std::uint64_t population) {
  const auto add = [&](const std::string& kind, std::uint64_t units, char unit) {
    fate.notable_rows.push_back(settler_.shapes().code_of(kind + std::to_string(units) + unit));
  };
  const std::uint64_t lifespan = fate.settled_by;
  fate.is_exact = true;
  if (lifespan >= kMethuselahLifespan) add("methuselah_", lifespan / 1000, 'k');
  if (population == 0 && lifespan >= kMesslessLifespan) add("messless_", lifespan / 100, 'h');
  if (population >= kMegasizedPopulation) add("megasized_", population / 100, 'h');
}

std::uint64_t SoupRunner::lifespan(const Spots& soup) {
  settler_.start(soup);
  if (settler_.run({horizon(), kWorkBeforeJumping, search_.most_population}) == Settler::Stop::kSettled)
    return settler_.lifespan();
  return run_by_settle(soup).value_or(Fate{}).settled_by;
}

// Guns, puffers and replicators cost the tiles ever more for each step, and Hashlife next to nothing. Beyond
// the limit, ash would have the same population after each multiple of the usual periods, or nearly.
bool SoupRunner::is_endless(Pattern now, SoupHistory& history) const {
  const BigInt limit = (search_.most_lifespan / Fleet::kStride + 1) * Fleet::kStride;
  // In short jumps, since a long one could make an explosion vast.
  const auto outgrows_by = [&](const BigInt& end) {
    while (now.generation() < end && now.population() <= search_.most_population) {
      const BigInt stride =
          BigInt::power_of_two(std::max<std::size_t>(now.generation().bit_length(), 11) - 4);
      now = now.advance(std::min(stride - now.generation() % stride, end - now.generation()));
      history.populations.push_back({now.generation().to_double(), now.population().to_double()});
    }
    return now.population() > search_.most_population;
  };
  if (outgrows_by(limit)) return true;
  history.end = now;
  const BigInt at_limit = now.population();
  for (int look = 0; look < 8; ++look) {
    if (outgrows_by(now.generation() + (limit / 200'000 + 1) * 5040)) return true;
    if ((now.population() - at_limit).abs() > at_limit / 16 + 256) return true;
  }
  return false;
}

std::optional<SoupRunner::Fate> SoupRunner::run_by_settle(const Spots& soup) {
  used_trees_ = true;
  const std::optional<Settled> settled = settle(pattern_of(soup), search_.most_lifespan);
  if (!settled) return std::nullopt;
  Fate fate{settled->lifespan.low_bits(), {}, true, {}};
  for (const CensusEntry& entry : settled->census)
    fate.objects.insert(fate.objects.end(), entry.count.low_bits(), settler_.shapes().code_of(entry.apgcode));
  add_notable_rows(fate, settled->ash.population().low_bits());
  return fate;
}

}  // namespace hashlife

#include "search/soup_runner.hpp"

#include "api/internals.hpp"

namespace hashlife {
namespace {

// In tiles. Only the longest-lived soups of Life take so many.
constexpr std::uint64_t kWorkBeforeJumping = 600'000;

}  // namespace

SoupRunner::SoupRunner(SoupSearch search, const UniverseOptions& options)
    : search_(std::move(search)),
      universe_(options),
      settler_(Internals::core(universe_).engines.program_for(search_.rule),
               Internals::core(universe_).store.budget()) {}

Pattern SoupRunner::pattern_of(const Spots& soup) const {
  return universe_.from_cells(points_of(soup), search_.rule);
}

// True if it is always larger in the last quarter of its run than it ever was in the second.
bool SoupRunner::grows() const {
  const std::span<const std::uint32_t> all(settler_.populations());
  const std::size_t quarter = all.size() / 4;
  return std::ranges::min(all.last(quarter)) > std::ranges::max(all.subspan(quarter, quarter));
}

std::optional<SoupRunner::Fate> SoupRunner::run(const Spots& soup, const Control& control) {
  using Stop = Settler::Stop;
  if (!Internals::core(universe_).engines.may_use_tiles())
    return is_endless(soup, control) ? std::nullopt : run_exactly(soup, control);
  // Time for the population of a soup that settles just within the limit to be seen to repeat.
  const std::uint64_t horizon = search_.most_lifespan + search_.most_lifespan / 8 + 1024;
  settler_.start(soup);
  Stop stop = settler_.run({horizon, kWorkBeforeJumping, search_.most_population}, control);
  if (stop == Stop::kWork) {
    const bool endless = is_endless(soup, control);
    universe_.collect();
    if (endless) return std::nullopt;
    stop = settler_.run({horizon, ~std::uint64_t{0}, search_.most_population}, control);
  }
  if (stop == Stop::kSettled) return settled_fate(control);
  if (stop == Stop::kUndecided) return run_exactly(soup, control);
  if (stop == Stop::kPopulation || grows()) return std::nullopt;
  // Ash of many periods may not have repeated its population yet. A long watch would cost more than the run
  // itself if the limit is low.
  const bool is_steady = settler_.population_repeats();
  if (settler_.prove(std::min<std::uint64_t>(1024, settler_.time() / 64), search_.most_population, control))
    return settled_fate(control);
  return is_steady ? run_exactly(soup, control) : std::nullopt;
}

// Ash that is found beyond the limit may have formed within it.
std::optional<SoupRunner::Fate> SoupRunner::settled_fate(const Control& control) {
  Fate fate{settler_.settled_by(), {}};
  if (fate.settled_by > search_.most_lifespan) fate.settled_by = settler_.lifespan(control);
  if (fate.settled_by > search_.most_lifespan) return std::nullopt;
  for (const Group<std::int64_t>& group : settler_.ash().groups()) {
    for (const Shape::Part& part : settler_.shapes().parts(*group.shape)) fate.objects.push_back(part.code);
  }
  return fate;
}

// Guns, puffers and replicators cost the tiles ever more for each step, and Hashlife next to nothing. Beyond
// the limit, ash would have the same population after each multiple of the usual periods, or nearly.
bool SoupRunner::is_endless(const Spots& soup, const Control& control) const {
  const BigInt limit = (search_.most_lifespan / Fleet::kStride + 1) * Fleet::kStride;
  Pattern now = pattern_of(soup);
  // In short jumps, since a long one could make an explosion vast.
  const auto outgrows_by = [&](const BigInt& end) {
    while (now.generation() < end && now.population() <= search_.most_population) {
      const BigInt stride =
          BigInt::power_of_two(std::max<std::size_t>(now.generation().bit_length(), 11) - 4);
      now = now.advance(std::min(stride, end - now.generation()), control);
    }
    return now.population() > search_.most_population;
  };
  if (outgrows_by(limit)) return true;
  const BigInt at_limit = now.population();
  for (int look = 0; look < 8; ++look) {
    if (outgrows_by(now.generation() + (limit / 200'000 + 1) * 5040)) return true;
    if ((now.population() - at_limit).abs() > at_limit / 16 + 256) return true;
  }
  return false;
}

std::optional<Settled> SoupRunner::settle_exactly(const Spots& soup, const Control& control) const {
  return settle(pattern_of(soup), search_.most_lifespan, control);
}

std::optional<SoupRunner::Fate> SoupRunner::run_exactly(const Spots& soup, const Control& control) {
  const std::optional<Settled> settled = settle_exactly(soup, control);
  universe_.collect();
  if (!settled) return std::nullopt;
  Fate fate{settled->lifespan.low_bits(), {}};
  for (const CensusEntry& entry : settled->census)
    fate.objects.insert(fate.objects.end(), entry.count.low_bits(), settler_.shapes().code_of(entry.apgcode));
  return fate;
}

}  // namespace hashlife

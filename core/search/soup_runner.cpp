#include "search/soup_runner.hpp"

#include <numeric>
#include <span>

namespace hashlife {
namespace {

// Enough for nearly all the ash of Life. Each failure while the population repeats makes the next watch
// longer.
constexpr unsigned kFirstSoupWatch = 4;
constexpr unsigned kLastSoupWatch = 1024;
constexpr std::size_t kFewestRepeats = 4;
constexpr std::size_t kStepsBetweenSearches = 32;
constexpr std::size_t kStepsBetweenLifts = 3;  // odd, so that a ship is seen on both grids
// In leaves. Only the longest-lived soups of Life take so many.
constexpr std::uint64_t kWorkBeforeJumping = 400'000;
constexpr std::size_t kLongestRepeat = 4096;

}  // namespace

SoupRunner::SoupRunner(SoupSearch search, UniverseOptions options)
    : search_(std::move(search)),
      options_(std::move(options)),
      field_(search_.rule, find_kernel(options_.kernel)),
      sorter_(search_.rule, find_kernel(options_.kernel)) {}

void SoupRunner::step() {
  fleet_.step();
  populations_.push_back(static_cast<std::uint32_t>(fleet_.population()));
  overgrown_ = overgrown_ || fleet_.population() > search_.most_population;
}

bool SoupRunner::repeats_every(std::size_t steps) const {
  const auto length = static_cast<std::ptrdiff_t>(steps == 1 ? kFewestRepeats : steps + 2 * kFewestRepeats);
  if (populations_.size() < length + steps) return false;
  const auto last = populations_.rbegin();
  return std::equal(last, last + length, last + static_cast<std::ptrdiff_t>(steps));
}

bool SoupRunner::repeats() {
  const std::size_t now = populations_.size() - 1;
  if (now % kStepsBetweenSearches != 0) return repeats_every(1);
  if (repeats_every(last_period_)) return true;
  // Long periods are sought as seldom as they are long, so that the search costs little for each step.
  const std::size_t longest = std::min({now / 2, 4 * (now & -now), kLongestRepeat});
  for (last_period_ = 1; last_period_ <= longest; ++last_period_) {
    if (repeats_every(last_period_)) return true;
  }
  last_period_ = 1;
  return false;
}

// True if it is always larger in the last quarter of its run than it ever was in the second.
bool SoupRunner::grows() const {
  const std::span<const std::uint32_t> all(populations_);
  const std::size_t quarter = all.size() / 4;
  return std::ranges::min(all.last(quarter)) > std::ranges::max(all.subspan(quarter, quarter));
}

// True if the population, some time after the limit on lifespan, was not yet that of ash with this period.
bool SoupRunner::changes_after_limit(std::size_t period) const {
  const std::size_t steps = period / std::gcd<std::size_t>(period, Field::kStride);
  for (std::size_t at = search_.most_lifespan / Field::kStride + 1; at + steps < populations_.size(); ++at) {
    if (populations_[at] != populations_[at + steps]) return true;
  }
  return false;
}

std::optional<Sorter::Sorted> SoupRunner::watch(unsigned generations, const Control& control) {
  fleet_.land_all();
  const Spots cells = field_.cells_after(0);
  Spots envelope = field_.envelope(std::min(generations, Field::kStride));
  for (unsigned seen = Field::kStride; seen < generations; seen += Field::kStride) {
    control.check();
    step();
    if (overgrown_) return std::nullopt;
    Spots both;
    std::ranges::set_union(envelope, field_.envelope(Field::kStride), std::back_inserter(both));
    envelope = std::move(both);
  }
  return sorter_.sort(cells, envelope, generations, control);
}

std::optional<SoupRunner::Fate> SoupRunner::run(const Spots& soup, const Control& control) {
  field_.load(soup);
  fleet_.clear();
  populations_.assign(1, static_cast<std::uint32_t>(soup.size()));
  last_period_ = 1;
  overgrown_ = soup.size() > search_.most_population;
  // Time for the population of a soup that settles just within the limit to be seen to repeat.
  const std::uint64_t horizon = search_.most_lifespan + search_.most_lifespan / 8 + 1024;
  unsigned watched = kFirstSoupWatch;
  std::uint64_t next_try = 0;
  bool has_jumped = false;
  std::uint64_t work = 0;
  while (!overgrown_) {
    step();
    const std::uint64_t now = time();
    if (now % (kStepsBetweenLifts * Field::kStride) == 0) fleet_.lift(control);
    const bool is_search = now % (kStepsBetweenSearches * Field::kStride) == 0;
    if (is_search || fleet_.population() > 10'000) control.check();
    work += field_.work();
    if (work > kWorkBeforeJumping && !std::exchange(has_jumped, true) && is_endless(soup, control)) break;
    if (now >= horizon && is_search) return last_look(soup, control);
    if (now < next_try || overgrown_) continue;
    if (!repeats()) {
      if (is_search) watched = kFirstSoupWatch;
      continue;
    }
    std::optional<Sorter::Sorted> sorted = watch(watched, control);
    if (sorted && sorted->wait == 0)
      return fate_of(soup, {now, std::move(sorted->objects)}, sorted->period, control);
    if (sorted) {
      next_try = now + std::min<std::uint64_t>(sorted->wait, now);
    } else if (watched < kLastSoupWatch) {
      watched *= 4;
    } else {
      return overgrown_ ? std::nullopt : run_exactly(soup, control);
    }
  }
  return std::nullopt;
}

// Ash that is found beyond the limit may have formed within it.
std::optional<SoupRunner::Fate> SoupRunner::fate_of(const Spots& soup, Fate found, std::size_t period,
                                                    const Control& control) {
  if (found.settled_by <= search_.most_lifespan) return found;
  return changes_after_limit(period) ? std::nullopt : run_exactly(soup, control);
}

// Guns, puffers and replicators cost the field ever more for each step, and Hashlife next to nothing. Beyond
// the limit, ash would have the same population after each multiple of the usual periods, or nearly.
bool SoupRunner::is_endless(const Spots& soup, const Control& control) const {
  const BigInt limit = (search_.most_lifespan / Field::kStride + 1) * Field::kStride;
  Pattern now = Universe(options_).from_cells(points_of(soup), search_.rule);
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

// Ash of many periods may not have repeated its population yet.
std::optional<SoupRunner::Fate> SoupRunner::last_look(const Spots& soup, const Control& control) {
  if (overgrown_ || grows()) return std::nullopt;
  const bool is_steady = repeats();
  // A long watch would cost more than the run itself if the limit is low.
  const auto generations = static_cast<unsigned>(std::min<std::uint64_t>(kLastSoupWatch, time() / 64));
  const std::optional<Sorter::Sorted> sorted = watch(generations, control);
  const bool may_be_ash = sorted ? !changes_after_limit(sorted->period) : is_steady;
  return may_be_ash ? run_exactly(soup, control) : std::nullopt;
}

std::optional<Settled> SoupRunner::settle_exactly(const Spots& soup, const Control& control) const {
  return settle(Universe(options_).from_cells(points_of(soup), search_.rule), search_.most_lifespan, control);
}

std::optional<SoupRunner::Fate> SoupRunner::run_exactly(const Spots& soup, const Control& control) {
  const std::optional<Settled> settled = settle_exactly(soup, control);
  if (!settled) return std::nullopt;
  Fate fate{settled->lifespan.low_bits(), {}};
  for (const CensusEntry& entry : settled->census)
    fate.objects.insert(fate.objects.end(), entry.count.low_bits(), sorter_.place_of(entry.apgcode));
  return fate;
}

}  // namespace hashlife

#include "search/soup_growth.hpp"

#include <cmath>
#include "ash/closed_up.hpp"
#include "hashlife/identify.hpp"
#include "hashlife/series.hpp"
#include "identify/growth_fit.hpp"
#include "objects/growth_code.hpp"

namespace hashlife {
namespace {

using CensusRows = std::vector<std::uint32_t>;

constexpr int kFirstLook = 4096;
// Long enough for an engine to be seen with all that it touches.
constexpr std::size_t kEngineWatch = 1024;
constexpr std::size_t kAshWatch = 32;
constexpr std::size_t kMostPartsTried = 16;
constexpr Settler::Limits kPartLimits{.time = 8192, .work = 20'000, .population = kExplodedPopulation};
// Every 31st of apgsearch's samples is as good for the fit.
constexpr std::size_t kSparseStride = 31 * kGrowthStride;
constexpr int kMostFittedCells = 200'000;
constexpr std::size_t kMostRememberedCells = 256;
constexpr std::size_t kMostRememberedFits = 256;

double population_at(const SoupHistory& history, double time) {
  const auto after = std::ranges::lower_bound(history.populations, time, {}, &SoupHistory::Seen::time);
  return (after == history.populations.end() ? history.populations.back() : *after).population;
}

// True if, in the second half of the run, it rises and keeps near a straight line.
bool rises_along_a_line(const SoupHistory& history) {
  const auto [end, last] = history.populations.back();
  const double gain = last - population_at(history, end / 2);
  return end >= kFirstLook && gain > 0 &&
         std::ranges::all_of(history.populations, [&, end = end, last = last](auto seen) {
           const double expected = last - gain * (end - seen.time) / (end / 2);
           return seen.time < end / 2 || std::abs(seen.population - expected) < 300 + gain / 20;
         });
}

// An explosion cannot be followed for a million generations, so it is taken to go on as in its last doubling
// of time.
std::optional<std::string> code_of_whole(const SoupHistory& history) {
  const auto [end, last] = history.populations.back();
  if (last < kExplodedPopulation) return std::nullopt;
  const double power = std::log2(last / std::max(1.0, population_at(history, end / 2)));
  std::vector<double> populations;
  for (std::size_t time = 0; time < kGrowthSamples * kGrowthStride; time += kSparseStride)
    populations.push_back(last * std::pow(static_cast<double>(time) / kLinearGrowthPeriods + 1, power));
  return irregular_growth_code(populations);
}

class GrowthNamer {
 public:
  GrowthNamer(const Universe& universe, Settler& settler, GrowthFits& fits)
      : blank_(universe.from_cells({}, settler.shapes().rule())), settler_(settler), fits_(fits) {}

  std::optional<CensusRows> regular(const SoupHistory& history) {
    const BigInt end(static_cast<std::int64_t>(history.populations.back().time));
    Pattern now = pattern_of(history.start, {}, blank_);
    for (BigInt time = kFirstLook; time <= end; time *= 2) {
      now = now.advance(time - now.generation());
      if (std::optional<CensusRows> rows = regular_from(now, end * 2 - time)) return rows;
    }
    return std::nullopt;
  }

  std::optional<CensusRows> irregular(const Pattern& end) {
    auto [rows, restless] = parts_of(end, kAshWatch, blank_);
    std::ranges::stable_sort(restless, {}, &Pattern::population);
    std::size_t fits = 0;
    for (const Pattern& part : restless) {
      if (settles_soon(part)) continue;
      if (const std::optional<std::string> code = fitted_code(part)) {
        rows.push_back(settler_.shapes().code_of(*code));
        return rows;
      }
      if (++fits == kMostPartsTried) break;
    }
    return std::nullopt;
  }

  // The objects that take no part in the spreading are where their own motions put them, at any later time.
  std::optional<CensusRows> spreading(const SoupHistory& history) {
    const BigInt end(static_cast<std::int64_t>(history.populations.back().time));
    const Pattern start = pattern_of(history.start, {}, blank_);
    if (!spread_exponent(start, end)) return std::nullopt;
    const Pattern now = start.advance(end);
    const std::array<BigInt, 2> waits{end, end / 3};
    CensusRows rows{settler_.shapes().code_of(kPathological)};
    for (const Group<BigInt>& group : standing_groups(settler_, now, kAshWatch)) {
      if (std::ranges::all_of(waits, [&](const BigInt& wait) {
            return (pattern_of({&group, 1}, wait, now) - now.advance(wait)).empty();
          }))
        add_rows(rows, group, blank_);
    }
    return rows;
  }

 private:
  // A row for each of its objects, unless that is wholly in `output`.
  void add_rows(CensusRows& rows, const Group<BigInt>& group, const Pattern& output) {
    for (const Shape::Part& part : settler_.shapes().parts(*group.shape)) {
      if (output.empty() || !(pattern_of(part.cells, {group.x, group.y}, blank_) - output).empty())
        rows.push_back(part.code);
    }
  }

  // Where an engine's output would be now, had it run for far longer than its soup has.
  Pattern output_of(const Pattern& engine, const Pattern& soup) const {
    const Identity found = identify(engine, {.most = 4 * kLinearGrowthPeriods, .with_rules = false});
    if (!found.period || found.kind == "linear growth") return blank_;
    const BigInt laps = soup.generation() * 4 / *found.period + 1;
    return engine.advance(laps * *found.period).shifted(scaled(found.displacement, -laps));
  }

  static Spots cells_of(const Pattern& part) {
    return spots_from(part.state_cells(), part.extent().value_or(Rect{}).corner());
  }

  // The same replicator turns up in soup after soup, so it is brought to one phase and orientation.
  std::optional<std::string> fitted_code(const Pattern& part) {
    Spots least = cells_of(part);
    if (least.size() > kMostRememberedCells) return zz_code(part, kMostFittedCells, kSparseStride);
    Spots later = least;
    for (std::size_t time = 0; time < kAshWatch; ++time) {
      later = settler_.shapes().stepped(later);
      if (later.size() < least.size()) least = later;
    }
    Spots form = shape_of(least);
    for (const Symmetry symmetry : settler_.shapes().lattice().symmetries)
      form = std::min(form, shape_of(least, symmetry));
    if (const auto known = fits_.find(form); known != fits_.end()) return known->second;
    if (fits_.size() == kMostRememberedFits) fits_.clear();
    const auto code = zz_code(pattern_of(form, {}, blank_), kMostFittedCells, kSparseStride);
    return fits_[form] = code;
  }

  // The rows of those that are periodic, and the others.
  std::pair<CensusRows, std::vector<Pattern>> parts_of(const Pattern& now, std::size_t watch,
                                                       const Pattern& output) {
    Clusters parts = watched_clusters(settler_, now, watch).value_or(Clusters{});
    CensusRows rows;
    for (const Group<BigInt>& group : parts.periodic) add_rows(rows, group, output);
    return {std::move(rows), std::move(parts.restless)};
  }

  bool settles_soon(const Pattern& part) {
    settler_.start(cells_of(part));
    return settler_.run(kPartLimits) == Settler::Stop::kSettled;
  }

  static std::optional<std::string> linear_code(const Pattern& part) {
    std::vector<std::int64_t> populations;
    series(part, 3 * kLinearGrowthPeriods, {},
           [&](const Sample& sample) { populations.push_back(sample.population.int64()); });
    return linear_growth_code(populations);
  }

  // The parts must stay apart for `span` generations.
  std::optional<CensusRows> regular_from(const Pattern& now, const BigInt& span) {
    std::vector<Pattern> parts = watched_clusters(settler_, now, kEngineWatch).value_or(Clusters{}).restless;
    if (parts.size() > kMostPartsTried) return std::nullopt;
    const auto fading =
        std::ranges::stable_partition(parts, [&](const Pattern& part) { return !settles_soon(part); });
    const std::span engines(parts.begin(), fading.begin());
    CensusRows rows;
    for (const Pattern& engine : engines) {
      const std::optional<std::string> code = linear_code(engine.advance(kEngineWatch));
      if (!code) return std::nullopt;
      rows.push_back(settler_.shapes().code_of(*code));
    }
    Pattern ash = now;
    Pattern sum = blank_;
    for (const Pattern& part : parts) {
      ash = ash - part;
      sum = sum | part.advance(span);
    }
    if (rows.empty() || (sum | ash.advance(span)) != now.advance(span)) return std::nullopt;
    Pattern output = blank_;
    for (const Pattern& engine : engines) output = output | output_of(engine, now);
    // Only an engine's own sparks and fresh trail may still be active.
    if (!std::ranges::all_of(fading, [&](const Pattern& part) { return (part - output).empty(); }))
      return std::nullopt;
    std::ranges::copy(parts_of(now, kEngineWatch, output).first, std::back_inserter(rows));
    return rows;
  }

  Pattern blank_;
  Settler& settler_;
  GrowthFits& fits_;
};

}  // namespace

std::vector<std::uint32_t> growth_rows(const SoupHistory& history, const Universe& universe, Settler& settler,
                                       GrowthFits& fits) {
  GrowthNamer namer(universe, settler, fits);
  std::optional<CensusRows> rows = rises_along_a_line(history) ? namer.regular(history) : std::nullopt;
  if (!rows && history.end) rows = namer.irregular(*history.end);
  if (!rows && history.is_steady) rows = namer.spreading(history);
  if (rows) return *rows;
  const std::optional<std::string> code = code_of_whole(history);
  return code ? CensusRows{settler.shapes().code_of(*code)} : CensusRows{};
}

}  // namespace hashlife

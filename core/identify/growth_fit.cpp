#include "identify/growth_fit.hpp"

#include <cmath>

#include "ash/closed_up.hpp"
#include "base/bisect.hpp"
#include "objects/growth_code.hpp"
#include "pattern/two_state.hpp"

namespace hashlife {
namespace {

// Between the samples on either side. It must not be past the last.
double population_near(const RegimeWatch& watch, double time) {
  const auto& samples = watch.populations();
  const auto after = std::ranges::lower_bound(samples, time, {}, &std::pair<double, double>::first);
  if (after == samples.begin()) return after->second;
  const auto before = std::prev(after);
  return std::lerp(before->second, after->second, (time - before->first) / (after->first - before->first));
}

// Over the half of the time that ends at `end`, which evens out the phases.
double mean_population(const RegimeWatch& watch, double end) {
  constexpr int kPoints = 64;
  double sum = 0;
  for (int i = 0; i < kPoints; ++i) sum += population_near(watch, end * (1 - 0.5 * i / kPoints));
  return sum / kPoints;
}

}  // namespace

bool swings(const RegimeWatch& watch) {
  if (watch.populations().empty() || watch.latest().rule().grid().bounded()) return false;
  double peak = 0;
  return std::ranges::any_of(watch.populations(), [&](const std::pair<double, double>& seen) {
    if (seen.first < watch.populations().back().first / 2) return false;
    peak = std::max(peak, seen.second);
    return seen.second * 4 <= peak;
  });
}

std::optional<double> growth_exponent(const RegimeWatch& watch) {
  if (watch.populations().empty() || watch.latest().rule().grid().bounded()) return std::nullopt;
  const double end = watch.populations().back().first;
  const double early = mean_population(watch, end / 4);
  const double middle = mean_population(watch, end / 2);
  const double late = mean_population(watch, end);
  if (end < 256 || !(middle > early * 1.02) || !(late > middle * 1.05)) return std::nullopt;
  // Differences leave out the machinery, which does not grow.
  const double exponent = std::log2((late - middle) / (middle - early));
  return exponent > 0 ? std::optional(std::min(exponent, 2.0)) : std::nullopt;
}

std::optional<double> spread_exponent(const Pattern& start, const BigInt& generations) {
  constexpr std::size_t kWatch = 64;
  std::vector<double> spans;
  for (const int part : {64, 16, 4, 1}) {
    const Pattern now = jumped(start, generations / part);
    if (!has_objects(now)) return std::nullopt;
    spans.push_back(with_settler(now, [&](Settler& settler) {
      std::vector<Group<BigInt>> ships = standing_groups(settler, now, kWatch);
      std::erase_if(ships, [](const Group<BigInt>& group) { return group.shape->travel == 0; });
      return span_of(now - pattern_of(ships, 0, now)).to_double();
    }));
  }
  if (std::ranges::adjacent_find(spans, std::greater_equal()) != spans.end()) return std::nullopt;
  const auto power = [&](std::size_t i) {
    return std::log2((spans[i + 2] - spans[i + 1]) / (spans[i + 1] - spans[i])) / 2;
  };
  const bool is_steady = std::abs(power(1) - power(0)) < 0.2;
  return is_steady && power(1) > 0.1 && power(1) < 0.9 ? std::optional(power(1)) : std::nullopt;
}

std::string fitted_code(const RegimeWatch& watch, double exponent) {
  const double end = watch.populations().back().first;
  const double power = std::round(exponent * 10) / 10;
  const double late = mean_population(watch, end);
  const double grown = (late - mean_population(watch, end / 2)) / (1 - std::exp2(-exponent));
  std::vector<double> populations(kGrowthSamples);
  for (std::size_t i = 0; i < populations.size(); ++i) {
    const auto time = static_cast<double>(kLinearGrowthPeriods + i * kGrowthStride);
    populations[i] = std::max(late - grown, 0.0) + grown * std::pow(time / (0.75 * end), power);
  }
  return irregular_growth_code(populations).value_or("");
}

std::string regular_code(Pattern pattern, const BigInt& period) {
  const std::size_t stepped = std::min<BigInt>(period * 2, 3 * kLinearGrowthPeriods).low_bits();
  std::vector<std::int64_t> populations;
  for (; populations.size() < stepped; pattern = jumped(pattern, 1))
    populations.push_back(pattern.population().int64());
  // Each phase gains the same in every period.
  while (populations.size() < std::min(stepped * 2, 3 * kLinearGrowthPeriods) + 3 && period * 2 == stepped) {
    const std::size_t size = populations.size();
    populations.push_back(2 * populations[size - stepped / 2] - populations[size - stepped]);
  }
  return linear_growth_code(populations).value_or("zz_LINEAR");
}

}  // namespace hashlife

#include "identify/growth_fit.hpp"

#include <cmath>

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

std::string fitted_code(const RegimeWatch& watch, double exponent) {
  const auto [end, last] = watch.populations().back();
  std::vector<double> populations(kGrowthSamples);
  for (std::size_t i = 0; i < populations.size(); ++i) {
    const auto time = static_cast<double>(kLinearGrowthPeriods + i * kGrowthStride);
    populations[i] = time <= end ? population_near(watch, time) : last * std::pow(time / end, exponent);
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

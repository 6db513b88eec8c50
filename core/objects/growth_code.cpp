#include "objects/growth_code.hpp"

#include <cmath>

#include "base/digests.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kFewestFitted = 64;

// Of the least-squares line through the points (x(i), ys[i]).
template <class X>
double fitted_slope(const std::vector<double>& ys, const X& x) {
  double mean = 0;
  for (std::size_t i = 0; i < ys.size(); ++i) mean += x(i) / static_cast<double>(ys.size());
  double covariance = 0;
  double variance = 0;
  for (std::size_t i = 0; i < ys.size(); ++i) {
    const double offset = x(i) - mean;
    covariance += offset * ys[i];
    variance += offset * offset;
  }
  return covariance / variance;
}

}  // namespace

std::optional<std::string> linear_growth_code(std::span<const std::int64_t> populations) {
  const std::size_t most = std::min(populations.size() / 3, kLinearGrowthPeriods);
  const auto gain = [&](std::size_t time, std::size_t span) {
    return populations[time + span] - populations[time];
  };
  const auto gain_repeats = [&](std::size_t span, std::size_t after) {
    for (std::size_t time = 0; time < most; ++time) {
      if (gain(time, span) != gain(time + after, span)) return false;
    }
    return true;
  };
  std::size_t p = 1;
  while (p < most && !gain_repeats(p, p)) ++p;
  if (p >= most) return std::nullopt;
  std::size_t q = 1;
  while (!gain_repeats(p, q)) ++q;
  std::array<BigInt, 3> moments;
  for (std::size_t time = 0; time < p; ++time) {
    BigInt power = 1;
    for (BigInt& moment : moments) moment += power = power * gain(time, q);
  }
  if (moments[0] <= 0) return std::nullopt;
  return "yl" + std::to_string(p) + "_" + std::to_string(q) + "_" + moments[0].to_string() + "_" +
         md5_in_hex(moments[1].to_string() + "#" + moments[2].to_string());
}

std::optional<double> fitted_power(std::span<const double> populations, double stride) {
  std::vector<double> sums;
  sums.reserve(populations.size());
  double sum = 1;
  for (const double population : populations) sums.push_back(std::log(sum += population));
  const auto slope_from = [&](double first) {
    return fitted_slope(sums, [&](std::size_t i) { return std::log(static_cast<double>(i) + first); });
  };
  if (slope_from(1) < 1.15) return std::nullopt;
  return slope_from(kLinearGrowthPeriods / stride);
}

std::string code_of_power(double power) {
  if (power < 2.1) return power < 1.65 ? "zz_REPLICATOR" : "zz_LINEAR";
  return power < 2.9 ? "zz_EXPLOSIVE" : "zz_QUADRATIC";
}

std::optional<std::string> irregular_growth_code(std::span<const double> populations) {
  const std::optional<double> power = fitted_power(
      populations, double{kGrowthStride * kGrowthSamples} / static_cast<double>(populations.size()));
  return power ? std::optional(code_of_power(*power)) : std::nullopt;
}

std::optional<std::string> zz_code(const Pattern& pattern, const BigInt& most_population,
                                   std::size_t stride) {
  Pattern now = pattern;
  std::vector<double> populations;
  const std::size_t end = kLinearGrowthPeriods + kGrowthSamples * kGrowthStride;
  for (std::size_t time = 0; time < end && now.population() <= most_population; time += stride) {
    if (time >= kLinearGrowthPeriods) populations.push_back(now.population().to_double());
    now = now.advance(stride);
  }
  return populations.size() < kFewestFitted ? std::nullopt : irregular_growth_code(populations);
}

}  // namespace hashlife

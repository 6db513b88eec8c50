#pragma once

// apgsearch's names for things that grow. Both come from populations alone, and are fits, not proofs.

#include <span>
#include "hashlife/pattern.hpp"

namespace hashlife {

/// A `yl` code is sought for periods below this, in three times as many populations.
constexpr std::size_t kLinearGrowthPeriods = 4800;
/// A `zz` code is fitted to this many populations, this many generations apart.
constexpr std::size_t kGrowthSamples = 8000;
constexpr std::size_t kGrowthStride = 128;

/// `yl144_1_16_afb5...`, from the populations of consecutive generations; none unless they rise regularly
/// from the first on. Periods below a third of their number are tried, and below `kLinearGrowthPeriods`.
std::optional<std::string> linear_growth_code(std::span<const std::int64_t> populations);

/// The power of time that apgsearch's fit finds in the running sum of populations; none if they hardly grow.
/// They are `stride` generations apart, from generation `kLinearGrowthPeriods` on.
std::optional<double> fitted_power(std::span<const double> populations, double stride);
std::string code_of_power(double power);

/// `zz_REPLICATOR`, `zz_LINEAR`, `zz_EXPLOSIVE` or `zz_QUADRATIC`, from two populations or more, evenly
/// spaced in time. None if they hardly grow, which apgsearch calls `PATHOLOGICAL`.
std::optional<std::string> irregular_growth_code(std::span<const double> populations);

/// The same for a pattern, which is run for about a million generations or until it passes `most_population`.
/// None too if that comes too soon for a fit.
std::optional<std::string> zz_code(const Pattern& pattern, const BigInt& most_population,
                                   std::size_t stride = kGrowthStride);

}  // namespace hashlife

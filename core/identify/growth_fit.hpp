#pragma once

// What populations alone say of a pattern that grows.

#include "period/regime_watch.hpp"

namespace hashlife {

/// The power of time that the later populations follow; none unless they keep rising.
std::optional<double> growth_exponent(const RegimeWatch& watch);

/// The `zz` code of those populations, carried on by that power; empty if they grow too slowly for one.
std::string fitted_code(const RegimeWatch& watch, double exponent);

/// The `yl` code of a pattern in a regime of this period, or `zz_LINEAR` if its population has too long a
/// period for one.
std::string regular_code(Pattern pattern, const BigInt& period);

}  // namespace hashlife

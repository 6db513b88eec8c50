#pragma once

// What fits to a power of time say of a pattern that grows.

#include "period/regime_watch.hpp"

namespace hashlife {

/// True if the later populations rise and fall by large factors, as a replicator's do. The search sees too
/// few of those for a fit.
bool swings(const RegimeWatch& watch);

/// The power of time that the later populations follow; none unless they keep rising.
std::optional<double> growth_exponent(const RegimeWatch& watch);

/// The power of time that the span of what does not fly away follows, up to `generations`. None unless it
/// keeps rising, and more slowly than any ship goes.
std::optional<double> spread_exponent(const Pattern& start, const BigInt& generations);

/// What apgsearch calls a pattern that neither repeats nor grows in population.
constexpr const char* kPathological = "PATHOLOGICAL";

/// The `zz` code of populations that follow that power; empty if they grow too slowly for one.
std::string fitted_code(const RegimeWatch& watch, double exponent);

/// The `yl` code of a pattern in a regime of this period, or `zz_LINEAR` if its population has too long a
/// period for one.
std::string regular_code(Pattern pattern, const BigInt& period);

}  // namespace hashlife

#pragma once

#include "hashlife/pattern.hpp"

namespace hashlife {

struct Settled {
  /// Generations until the pattern consists solely of still lifes, oscillators and spaceships that never
  /// interact. They count from the pattern's own generation.
  BigInt lifespan;
  Pattern ash;                      ///< the pattern then
  std::vector<CensusEntry> census;  ///< the commonest first; pseudo-objects count as their parts

  static const Fields<Settled>& fields();
};

constexpr std::int64_t kDefaultMostLifespan = 1'000'000;
constexpr std::size_t kMostObjectPeriod = 4096;

/// None if the pattern has not settled, within `most` generations, into objects of period `kMostObjectPeriod`
/// or less. Throws `InputError` for a bounded grid, for ash of more than 2,000,000 cells, and for a rule that
/// is not a two-state, History or Generations rule with a steady background and a range of at most 10.
std::optional<Settled> settle(const Pattern& pattern, const BigInt& most = kDefaultMostLifespan,
                              const Control& control = {});

}  // namespace hashlife

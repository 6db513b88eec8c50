#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hashlife/pattern.hpp"

namespace hashlife {

struct CensusEntry {
  std::string apgcode;
  std::string name;  ///< the common one, if it has one
  BigInt count;
};

struct Settled {
  /// Generations until the pattern consists solely of still lifes, oscillators and spaceships that never
  /// interact.
  BigInt lifespan;
  Pattern ash;                      ///< the pattern then
  std::vector<CensusEntry> census;  ///< the commonest first; pseudo-objects count as their parts
};

constexpr std::int64_t kDefaultMostLifespan = 1'000'000;

/// None if the pattern has not settled, within `most` generations, into objects of period 4,096 or less.
/// Throws `InputError` for a bounded grid, a rule that strobes, or ash of more than 2,000,000 cells.
std::optional<Settled> settle(const Pattern& pattern, const BigInt& most = kDefaultMostLifespan,
                              const Control& control = {});

}  // namespace hashlife

#pragma once

#include "hashlife/pattern.hpp"

namespace hashlife {

/// The isotropic rules in which a pattern goes through the same generations: all those that have every
/// transition of `min_rule`, and none that `max_rule` lacks.
struct RuleRange {
  std::string min_rule;
  std::string max_rule;
  unsigned free_transitions = 0;  ///< of the 102; there are 2 to this power of such rules
  BigInt generations;             ///< how many were looked at

  static const Fields<RuleRange>& fields();
};

/// True for a two-state isotropic rule of range 1 without B0, or its History, on the open plane.
bool has_rule_range(const Rule& rule);

/// Costs about as much as the jump. Throws `InputError` unless `has_rule_range`.
RuleRange rule_range(const Pattern& pattern, const BigInt& generations, const Control& control = {});

}  // namespace hashlife

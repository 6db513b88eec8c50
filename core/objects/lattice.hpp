#pragma once

#include "base/spot.hpp"
#include "rule/model.hpp"

namespace hashlife {

/// What the names of objects need to know of their rule.
struct Lattice {
  explicit Lattice(const Rule& rule)
      : symmetries(RuleModel::of(rule).symmetries()), states(rule.states()), stride(rule.strobes() ? 2 : 1) {}

  /// Those of the grid under which the rule is the same. Objects that they map onto each other are one
  /// object.
  std::vector<Symmetry> symmetries;
  unsigned states;
  /// 2 if the background strobes, so that only every other phase can be loaded as generation 0.
  std::size_t stride;
};

/// Objects have codes in two-state and Generations rules. A code cannot say which way up a triangle is.
inline bool has_apgcodes(const Rule& rule) {
  return (!rule.many_states() || rule.family() == Rule::Family::kGenerations) && !rule.is_triangular();
}

/// Where a cell goes, with its state.
constexpr Spot turned(Spot cell, Symmetry symmetry) {
  const std::int64_t x = x_of(cell);
  const std::int64_t y = y_of(cell);
  return spot_at(symmetry.xx * x + symmetry.xy * y, symmetry.yx * x + symmetry.yy * y, state_of(cell));
}

}  // namespace hashlife

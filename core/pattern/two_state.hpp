#pragma once

#include "hashlife/error.hpp"
#include "hashlife/pattern.hpp"

namespace hashlife {

/// A History pattern without its marks, which never affect its live cells: under the two-state rule, unless
/// it has boundary cells. Any other pattern as it is.
inline Pattern unmarked(const Pattern& pattern) {
  if (!pattern.rule().has_marks()) return pattern;
  const Pattern boundary = pattern & pattern.in_state(Rule::kBoundary);
  return boundary.empty() ? pattern.live_cells() : boundary | pattern.live_cells();
}

/// Marks never repeat and never matter. A pattern with boundary cells gains new ones with every jump.
inline Pattern jumped(const Pattern& pattern, const BigInt& generations, const Control& control = {}) {
  return unmarked(pattern.advance(generations, control));
}

/// As `unmarked`, for a `task` that has no meaning with more than two states.
inline Pattern as_two_state(const Pattern& pattern, const std::string& task) {
  Pattern plain = unmarked(pattern);
  if (!plain.rule().many_states()) return plain;
  const Rule& rule = pattern.rule();
  throw InputError(task + " is defined for two states, and " +
                   (rule.has_marks() ? "the pattern has boundary cells"
                                     : rule.name() + " has " + std::to_string(rule.states())));
}

}  // namespace hashlife

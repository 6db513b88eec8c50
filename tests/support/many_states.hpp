#pragma once

#include "support/support.hpp"

namespace hashlife::test {

using States = std::vector<Cell>;

/// The text of a rule file named `Random`: a table of any neighbourhood and symmetry, with variables.
std::string random_table(Random& random, int states);
/// A Generations rule, a History rule or a rule file, in turn by `round`.
Rule random_many_state_rule(Random& random, int round);
/// Random cells of `area` in the rule's states, in reading order. About half are in state 1.
States state_soup(Random& random, const Rect& area, const Rule& rule);
/// The plain stepper's answer for `pattern.advance(generations)`.
States plain_states(const Pattern& pattern, int generations);

}  // namespace hashlife::test

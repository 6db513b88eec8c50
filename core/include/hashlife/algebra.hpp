#pragma once

// Operations on the tree, whose cost follows its size and not the number of cells. A `StopScope` stops them.
// All but `ships_on_lane`, `is_subset` and `octodigest` need two states, and take the live cells of a History
// pattern.

#include "hashlife/pattern.hpp"

namespace hashlife {

/// The union of copies of one pattern, moved by each cell of the other; if `exclusive`, their exclusive
/// union. All else comes from `a`.
Pattern convolve(const Pattern& a, const Pattern& b, bool exclusive = false);

/// A live cell at each shift that puts all of `live` on live cells, and the rest of `dead` on dead ones.
Pattern match(const Pattern& pattern, const Pattern& live, const Pattern& dead);

/// The copies of a spaceship, in any phase, that are on its lane and touch nothing else.
Pattern ships_on_lane(const Pattern& pattern, const Pattern& ship, const Control& control = {});

/// The cells that are under `seed`, and all that are linked to them. Two cells are linked if the step from
/// one to the other is a cell of `halo`. The cost also follows the longest chain of links.
Pattern component_containing(const Pattern& pattern, const Pattern& seed, const Pattern& halo);
/// Each such part, in the reading order of their first cells. Throws `InputError` beyond a million.
std::vector<Pattern> components(const Pattern& pattern, const Pattern& halo);

/// True if `whole` has every cell of `part`, in the same state.
bool is_subset(const Pattern& part, const Pattern& whole);

/// The least `digest` of the eight orientations, each with its extent starting at (0,0).
std::string octodigest(const Pattern& pattern);

/// The body of an apgcode for this one phase, in the best orientation that the rule allows; `0` if it is
/// empty. Throws `InputError` beyond 2,000,000 cells, or 10,000 by 10,000.
std::string wechsler(const Pattern& pattern);

}  // namespace hashlife

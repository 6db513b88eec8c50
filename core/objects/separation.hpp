#pragma once

#include "objects/object.hpp"

namespace hashlife {

/// Whether two cells touch that are this far apart, within the square of the rule's range.
bool touch(const Rule& rule, Spot offset);

/// Splits a periodic group of cells into the objects that Catagolue would count: the finest parts that each
/// evolve alone just as they do together. If the search grows too large, a part is left whole.
std::vector<Object> separate(const Object& group, const Rule& rule, const Budget& budget);

/// The first phases of those parts of a group that never come within `reach` of each other.
std::vector<Spots> out_of_reach(const Object& group, std::int64_t reach, const Budget& budget);

}  // namespace hashlife

#pragma once

#include "objects/object.hpp"

namespace hashlife {

/// Splits a periodic group of cells into the objects that Catagolue would count: the finest parts that each
/// evolve alone just as they do together. If the search grows too large, a part is left whole.
std::vector<Object> separate(const Object& group, const Rule& rule, const Budget& budget);

}  // namespace hashlife

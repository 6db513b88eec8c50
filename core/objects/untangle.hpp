// Guesses at the ships in a cluster that is not periodic, because they pass close to each other or are about
// to collide.
//
// Each island of cells is run alone. Two are joined only when they really disturb each other, and so a ship's
// own parts are usually all joined before it meets anything else. Every body that is formed on the way is a
// guess.
#pragma once

#include "objects/shapes.hpp"

namespace hashlife {

struct Guess {
  Spots cells;        ///< some of the cluster's
  std::size_t alone;  ///< the generations for which nothing else disturbed them
};

/// Follows the cluster for at most so many generations.
std::vector<Guess> untangled(const Spots& cluster, std::size_t generations, Shapes& shapes);

}  // namespace hashlife

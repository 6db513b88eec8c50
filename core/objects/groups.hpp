// Finds the groups of cells that are periodic when left alone. `separate` then says how many objects each is.
//
// Nearness alone does not find them. A ship's spark may be far from it, and will die without ever coming near
// it again. But a ship that lacks its sparks soon grows new ones, and running that whole ship back by its own
// motion shows which cells belong to it.
#pragma once

#include "objects/shapes.hpp"

namespace hashlife {

/// A shape, with its first cell at (x,y) at time 0. `Int` is `std::int64_t`, or `BigInt` for a vast pattern.
template <class Int>
struct Group {
  const Shape* shape;
  Int x;
  Int y;
};

struct Grouping {
  std::vector<Group<std::int64_t>> periodic;
  std::vector<Spots> restless;  ///< the other clusters
  std::vector<Spots> ships;     ///< what some of those become, with all their sparks, as they would be now
};

/// Tries each cluster of `cells` for periods up to `most_period`. Two cells share a cluster if their places
/// in `envelope` are linked by steps of at most `reach`.
Grouping clustered(const Spots& cells, const Spots& envelope, std::int64_t reach, std::size_t most_period,
                   Shapes& shapes);

/// Groups that keep out of each other's reach for `watched` generations, given `envelope`: every place where
/// a cell is alive in that time. With `needs_all` it ends at the first cluster that is surely in no group.
Grouping watched_groups(const Spots& cells, const Spots& envelope, std::size_t watched, Shapes& shapes,
                        bool needs_all);

/// Adds a periodic shape at a place: as several groups, if it is ships that keep out of each other's reach.
void add_groups(std::vector<Group<std::int64_t>>& groups, const Shape& shape, Spot place, Shapes& shapes);

}  // namespace hashlife

#pragma once

#include "base/spot.hpp"
#include "hashlife/course.hpp"
#include "hashlife/settle.hpp"
#include "hashlife/universe.hpp"

namespace hashlife {

struct SettledShips : Settled {
  std::vector<Course> ships;  ///< unless there are over `kMostCourses`
};

/// `settle`, with the courses of the ships.
std::optional<SettledShips> settle_with_ships(const Pattern& pattern, const BigInt& most,
                                              const Control& control = {});

struct SettledCells {
  std::uint64_t lifespan;
  Spots ash;
  std::vector<CensusEntry> census;
  std::vector<Course> ships;
};

/// What `settle` tries first, for callers that have cells and need no tree. None if that does not decide it.
std::optional<SettledCells> settle_quickly(const Universe& universe, const Rule& rule, const Spots& cells,
                                           const BigInt& most);

}  // namespace hashlife

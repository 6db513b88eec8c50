#pragma once

#include "base/spot.hpp"
#include "hashlife/settle.hpp"
#include "hashlife/universe.hpp"

namespace hashlife {

struct SettledCells {
  std::uint64_t lifespan;
  Spots ash;
  std::vector<CensusEntry> census;
};

/// What `settle` tries first, for callers that have cells and need no tree. None if that does not decide it.
std::optional<SettledCells> settle_quickly(const Universe& universe, const Rule& rule, const Spots& cells,
                                           const BigInt& most);

}  // namespace hashlife

#pragma once

// Metacells are two tiles that, laid side by side, act out a rule: once in each period, every tile becomes
// like the one or the other, by what its neighbours were. Which rule that is shows only by running them.

#include "hashlife/pattern.hpp"

namespace hashlife {

/// Both lie within a square of 2^`bits` cells from (0,0), on the open plane.
struct TilePair {
  Pattern off;
  Pattern on;
  unsigned bits;

  BigInt side() const { return BigInt::power_of_two(bits); }
  /// A tile for each cell of `area`, in the tiles' rule.
  Pattern laid_out(const Pattern& cells, const Rect& area) const;

  struct Reading {
    Pattern on;
    Pattern tiles;  ///< those that are there at all; empty if the tile `off` is
  };
  /// The reverse. None if a tile is not much like either of the two, or else nearly empty.
  std::optional<Reading> read(const Pattern& sheet) const;
  /// How far a sheet is from where `laid_out` would have put it, by at most half a side. It is a guess.
  Point offset_of(const Pattern& sheet) const;
};

struct Act {
  Rule::Table table;
  BigInt period;
  int lag;  ///< the periods until a tile shows its state
};

/// The rule that they act out; none if they are not seen to act out one in which cells are born.
std::optional<Act> rule_acted_out(const TilePair& tiles);

}  // namespace hashlife

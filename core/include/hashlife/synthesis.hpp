#pragma once

#include "hashlife/settle.hpp"

namespace hashlife {

/// Two parts of a recipe that would have disturbed each other on the way in. Places are of their first cells.
struct RecipeClash {
  Point ship;
  Point other;
  bool is_target = false;  ///< `other` does not move
  BigInt generations_ago;

  static const Fields<RecipeClash>& fields();
};

struct SynthesisCheck {
  std::vector<CensusEntry> ships;  ///< all that fly in, the commonest first
  std::uint64_t gliders = 0;
  std::uint64_t cost = 0;  ///< the ships of every kind
  Pattern target;          ///< all other cells
  /// The target is periodic, and the ships can have come from infinitely far.
  bool rewindable = false;
  std::optional<RecipeClash> clash;
  bool was_run = false;            ///< false if the recipe is wider than the generations allowed
  std::optional<Settled> product;  ///< none if it was not run, or has not settled
  std::string apgcode;             ///< of the whole product, if that is periodic
  std::string fault;               ///< why it is no valid synthesis; empty if it is one

  static const Fields<SynthesisCheck>& fields();
};

/// Finds the ships of a recipe, rewinds them for ever, and runs it for up to `most` generations. The product
/// must be all of `expected` and no more, in any place, orientation and phase. Throws `InputError` if that is
/// not periodic, or if the recipe has over 2,000,000 cells or is over 2^26 across.
SynthesisCheck check_synthesis(const Pattern& recipe, const std::optional<Pattern>& expected = std::nullopt,
                               const BigInt& most = kDefaultMostLifespan, const Control& control = {});

}  // namespace hashlife

#pragma once

#include "hashlife/pattern.hpp"

namespace hashlife {

struct Period {
  BigInt period;       ///< the least
  Point displacement;  ///< over one period; on a bounded grid, only along an infinite side
  Pattern first;       ///< the pattern at the first generation from which it is periodic

  /// `c/4 diagonal`, `17c/45 orthogonal`, `(23,5)c/79`; empty if it does not move.
  std::string speed() const;
  /// `still life`, `oscillator`, `spaceship` or `empty`.
  std::string kind() const;
};

constexpr std::int64_t kDefaultMostPeriod = 10'000'000;

/// A History pattern is judged by its live cells, and `first` has no marks.
/// Finds any period up to `most` that sets in within `most` generations, and confirms it on the cells.
/// It answers at once for a pattern that is proved to spread for ever, as a gun does: see `identify`.
std::optional<Period> find_period(const Pattern& pattern, const BigInt& most = kDefaultMostPeriod,
                                  const Control& control = {});

/// The least period, if the pattern as it stands comes back after `claim` generations. The claim is proved if
/// the two are equal.
std::optional<Period> check_period(const Pattern& pattern, const BigInt& claim, const Control& control = {});

/// What catalogues record of a small periodic object, as the Life Lexicon defines it.
struct ObjectFacts {
  std::string apgcode;   ///< empty if the object depends on the edges of its grid
  std::string name;      ///< the common one, if it has one
  std::string symmetry;  ///< of the first phase, in Catagolue's notation: `C1`, `C2_4`, `D2_+1`, `D8_1`
  std::size_t mod = 0;   ///< generations until the shape recurs in any orientation
  double heat = 0;       ///< births and deaths in a generation, on average

  /// Only an object that stays in place has these.
  struct Rotor {
    std::size_t rotor = 0;   ///< cells that change
    std::size_t stator = 0;  ///< cells that are always alive
    double volatility = 0;
    double strict_volatility = 0;  ///< counting only cells whose own period is the whole period
  };
  std::optional<Rotor> rotor;

  static const Fields<ObjectFacts>& fields();
};

/// None unless the rule has two states or is a Generations rule, and the object is small: 2,000,000 cells
/// over all phases, within 10,000 by 10,000 cells.
std::optional<ObjectFacts> describe_object(const Period& period, const Control& control = {});

/// A period, with the facts of its object if that is small.
struct PeriodFacts : Period {
  std::optional<ObjectFacts> facts;

  static const Fields<PeriodFacts>& fields();
};

inline PeriodFacts with_facts(const Period& period, const Control& control = {}) {
  return {period, describe_object(period, control)};
}

/// The common name of an object of Life, by its apgcode; empty if it has none here.
std::string common_name(std::string_view apgcode);

}  // namespace hashlife

#pragma once

#include "hashlife/period.hpp"

namespace hashlife {

/// Something to wait for. Like populations and bounds, it concerns the live cells.
struct Condition {
  enum class Kind : std::uint8_t {
    kTouches,          ///< the window holds a cell
    kChanges,          ///< a cell of the window is not as it was a generation before
    kLeaves,           ///< a cell is outside the window
    kPopulationAbove,  ///< there are more cells than `population`
    kPopulationBelow,
    kRepeats,  ///< the pattern comes back later, in place or moved
    kAppears   ///< `find` finds the needle, wholly inside the window unless that is empty
  };

  Kind kind = Kind::kRepeats;
  Rect window;
  BigInt population;
  std::optional<Pattern> needle;
  bool any_orientation = false;  ///< of the needle
  bool any_phase = false;

  bool has_window() const { return kind <= Kind::kLeaves || (kind == Kind::kAppears && !window.empty()); }
  /// One word, such as `touches:0,0,8,8`: the purpose of a checkpoint.
  std::string name() const;
  /// True if there is no way to jump, so that every generation is looked at in turn.
  bool is_stepwise(const Pattern& pattern) const;
  /// How far to look unless told otherwise: 10^18 generations, or if it is stepwise 10^7, and 10^5 for a
  /// needle.
  BigInt default_most(const Pattern& pattern) const;
};

/// An event is a generation at which a condition holds, and did not hold just before; each change is one.
constexpr std::size_t kMostEvents = 10'000'000;

struct WhenOptions {
  std::optional<BigInt> most;  ///< generations to look through
  std::size_t events = 1;      ///< how many are wanted
  /// Told of each event as it is found.
  std::function<void(const BigInt&)> found;
  /// Where an earlier search for the same condition had got to, from its `Events::before` or its checkpoint.
  std::optional<Pattern> resume;
  /// `reached` is told of generations up to the first event, and of none beyond it.
  Control control;
  /// Told how far the search has looked.
  std::function<void(const BigInt&)> looked;
  /// If not, `Events::generations` has only the first, and memory does not grow with their number.
  bool lists_events = true;
};

struct Events {
  std::vector<BigInt> generations;
  /// No later than the first event, and soon before it. If there is none, where the search ended.
  Pattern before;
  std::optional<Period> period;  ///< for `kRepeats`
  bool no_more = false;  ///< fewer were found than were wanted, and it is proved that no other ever comes

  /// The pattern at the first event. Throws `InputError` if there is none.
  Pattern first(const Control& control = {}) const;
  static const Fields<Events>& fields();
};

/// Finds the first events exactly, however brief. For `kRepeats` there is one at most, and the period may be
/// up to `most` or `kDefaultMostPeriod`, whichever is less.
Events when(const Pattern& start, const Condition& condition, const WhenOptions& options = {});

/// Where an event is in the signal that starts with the `first`. Throws like `as_bits`.
std::size_t bit_of(const BigInt& generation, const BigInt& first, const BigInt& spacing);

/// Events as a signal: a character for every `spacing` generations from the first event, `1` where there is
/// one. Throws `InputError` if one falls between, or if there would be more than `kMostEvents` characters.
std::string as_bits(const std::vector<BigInt>& generations, const BigInt& spacing);

}  // namespace hashlife

#pragma once

#include "hashlife/pattern.hpp"

namespace hashlife {

/// A cell on which the plain stepper disagrees.
struct Mismatch {
  BigInt generation;
  Point cell;
  unsigned plain_state = 0;
  unsigned other_state = 0;

  static const Fields<Mismatch>& fields();
};

/// What a spot check covered.
struct SpotCoverage {
  std::uint64_t samples = 0;  ///< points in time
  std::uint64_t windows = 0;
  std::uint64_t live_cells = 0;  ///< in the windows, at the end of their stretches
  unsigned window_side = 0;
  BigInt generations_each;  ///< the length of the stretch that each window is followed for

  static const Fields<SpotCoverage>& fields();
};

struct Verdict {
  std::optional<Mismatch> mismatch;
  std::optional<SpotCoverage> coverage;  ///< none if every cell was compared

  bool ok() const { return !mismatch; }
  static const Fields<Verdict>& fields();
};

struct VerifyOptions {
  /// Another program's result, to be checked in place of the engine's.
  std::optional<Pattern> against;
  /// Checks windows along the way instead of every cell, so that a jump of any length can be checked.
  bool spot = false;
  unsigned samples = 16;
  std::uint64_t seed = 1;
  /// The engine under test; by default `Pattern::advance`.
  std::function<Pattern(const Pattern&, const BigInt&)> advance;
  Control control;
  /// In seconds, after which it throws `Cancelled`. With none, a check of every cell is refused if it would
  /// take hours.
  std::optional<double> time_limit;
};

/// Compares a jump with the plain stepper. If the engine is wrong, the mismatch is at the first generation at
/// which it is; a result given in `against` can be compared only at its own.
Verdict verify(const Pattern& start, const BigInt& generations, const VerifyOptions& options = {});

}  // namespace hashlife

#pragma once

#include "hashlife/pattern.hpp"

namespace hashlife {

struct Sample {
  BigInt generation;
  BigInt population;
  std::optional<Rect> bounds;

  static const Fields<Sample>& fields();
};

struct SeriesOptions {
  BigInt every = 1;
  /// Instead, ten samples to a decade: after 1, 2, ... 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, ...
  /// generations.
  bool logarithmic = false;
  Control control;
  std::optional<Rect> window;  ///< if given, only the cells in it are counted
};

/// Gives `visit` the samples in order, from the pattern as it is to `generations` later; both ends are always
/// among them. Throws `InputError` at once if there would be more than 10^9.
void series(const Pattern& pattern, const BigInt& generations, const SeriesOptions& options,
            const std::function<void(const Sample&)>& visit);

}  // namespace hashlife

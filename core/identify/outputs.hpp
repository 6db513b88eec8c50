#pragma once

// What lies between a regime's centre and its tips.

#include "hashlife/period.hpp"
#include "period/regime.hpp"

namespace hashlife {

/// A stream, trail or wick: one tip's copies, laid end to end.
struct Band {
  Tip tip;
  /// Whole periodic objects whose copies, the tip's travel apart, make the band and do not disturb each
  /// other.
  std::optional<Period> unit;
  bool is_wick = false;
  /// False if it has too many cells to tell what it is, or if another band cancels it.
  bool is_known() const { return unit || is_wick; }
};

/// One for each tip that leaves something behind it.
std::vector<Band> bands_of(const Regime& regime);

/// A late pattern of the regime, without whatever is not the centre or its regular output.
Pattern without_debris(const Regime& regime, const std::vector<Band>& bands);

}  // namespace hashlife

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
  bool is_wick = false;    ///< it has no unit, and its cells hang together from one length to the next
  bool is_shared = false;  ///< objects of other velocities, in other bands, have the same tip
  /// False if it has too many cells to tell what it is, or if another band cancels it.
  bool is_known() const { return unit || is_wick; }
};

/// One for each velocity in what each tip leaves behind it.
std::vector<Band> bands_of(const Regime& regime);

/// A late pattern of the regime, without whatever is not the centre or its regular output.
Pattern without_debris(const Regime& regime, const std::vector<Band>& bands);

/// A gun of this period, without the still lifes and oscillators that have no part in it.
Pattern without_bystanders(const Pattern& gun, const BigInt& period);

}  // namespace hashlife

#pragma once

// The proof that a pattern goes on for ever in one regular way, as a gun, a puffer or scattering ash does.
//
// Watch it every P generations from the frame of one of its parts, the centre. Streams, trails and wicks that
// lead away from the centre look the same each time, so all that changes is their far ends, the tips, and
// whatever flies loose. The claim is that each period toggles the same tips, each one step further along its
// own line. That gives the pattern at any time by shifts and exclusive unions.
//
// If the claim has held so far, the next change can differ from the last only within a period's light cone of
// the tips. Their lines diverge, so there is a time, which geometry gives, after which each tip has no
// company but its own trail and those of faster tips on its line, and these look the same to it every few
// periods. The engine jumps to that time and checks those few periods on the cells. The rest follows by
// induction.

#include "pattern/placing.hpp"

namespace hashlife {

struct Tip {
  Pattern cells;  ///< the bits that the first period toggles, seen from the centre
  Point travel;   ///< in a period, away from the centre; never zero
};

/// A pattern in a regime spreads without end, so it never repeats.
struct Regime {
  Pattern start;
  BigInt period;  ///< common to all its parts
  Point centre;   ///< how far that moves in a period
  std::vector<Tip> tips;
  BigInt periods;  ///< after which the claim is proved to hold for ever
  BigInt cycle;    ///< the periods in which each tip's surroundings then repeat
  bool grows = false;

  /// What the claim gives after this many periods.
  Pattern after(const BigInt& count) const;
  /// The last generation that the proof looks at.
  BigInt last_generation() const { return start.generation() + (periods + cycle) * period; }
};

/// The claim, not yet proved, that fits the first two periods; none if none does. The centre is sought if it
/// is not given.
std::optional<Regime> propose_regime(const Pattern& start, const BigInt& period,
                                     const std::optional<Point>& centre);
/// True if the claim holds. Sets `grows`.
bool prove_regime(Regime& claim);
/// The generation, found by bisection, from which a pattern that leads to a proved regime is in it.
BigInt regime_onset(const Pattern& pattern, const Regime& regime);

}  // namespace hashlife

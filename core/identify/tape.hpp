#pragma once

// A machine that reads a tape, which is a long and irregular stream of ships, has a period of millions. The
// usual search would take thousands of steps of the whole machine to find it, but the tape tells it in a few
// jumps.

#include "hashlife/period.hpp"

namespace hashlife {

/// True if a wide pattern has a stretch of ships that occurs only once on its lane. It takes no jump.
bool has_tape(const Pattern& pattern);

/// The time in which such a stretch comes round to the same place, if that is seen within `most` generations
/// and the machinery stays where it is. It is only a proposal. Now and then it asks whether what it sees
/// `is_over`.
std::optional<BigInt> tape_period(const Pattern& start, const BigInt& most,
                                  const std::function<bool(const Pattern&)>& is_over);

/// The motion of the ship, if within a few periods the whole pattern comes back with one ship more. Its
/// period need not be the least.
std::optional<Period> ship_made_in(const Pattern& start, const BigInt& period);

}  // namespace hashlife

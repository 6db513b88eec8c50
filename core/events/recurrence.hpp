#pragma once

// The proof that a search for events may end. Once a condition's truth repeats, a whole period without an
// event means that there is never another. It repeats if the pattern does so in place, or if all that moves
// has passed the window for good.

#include "hashlife/when.hpp"

namespace hashlife {

struct Recurrence {
  BigInt from;  ///< a generation
  BigInt period;

  /// The generation by which any event after this one would have come.
  BigInt deadline(const BigInt& last_event) const { return std::max(from, last_event) + period + 1; }
};

/// None unless one shows within `most` generations, and so many squares of work.
std::optional<Recurrence> find_recurrence(const Pattern& start, const Condition& condition,
                                          const BigInt& most, std::uint64_t most_work);

}  // namespace hashlife

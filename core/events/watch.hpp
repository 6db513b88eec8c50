#pragma once

// Watches a window through a jump without visiting its generations.
//
// A square decides what happens in its centre during its step. The centres of its nine squares cover that for
// the first half of the step, and those of its four for the second (see hashing/operations.hpp). So the watch
// follows Hashlife's own recursion, but only into squares whose centres meet the window, and at the bottom it
// looks at each generation. It takes all the squares of one stretch of time together, so events come out in
// order.
//
// A square in which nothing happened is remembered as quiet, together with where the window's edges cut it.
// Squares of one level lie at multiples of a quarter of their side, so there are few such places. A glider
// that takes 10^15 generations to arrive is a few quiet squares on each level.
//
// Time in which the condition never stops holding is passed over likewise. One square may be remembered to
// see to that by itself. A glider that crosses from square to square does not, so the set of all the squares
// of such a stretch is remembered too.

#include "hashlife/when.hpp"

namespace hashlife {

class WindowWatch {
 public:
  /// Given the first and last of each run of generations at which the condition holds, in order; false ends
  /// the watch. Runs may touch, and a change is a run by itself. It must not use the universe.
  using Visit = std::function<bool(const BigInt& first, const BigInt& last)>;

  static bool suits(const Pattern& pattern, const Condition& condition);
  explicit WindowWatch(Condition condition);

  /// Watches the generations after `seen`, up to `end`; false if `visit` ended it. It is quickest just after
  /// a jump from `from` to there.
  bool watch(const Pattern& from, const BigInt& seen, const BigInt& end, const Visit& visit) const;

 private:
  Condition condition_;
  std::uint64_t serial_;  // tells its memos from those of other watches
};

}  // namespace hashlife

// Most catalysts fail, so each is first tried on one strip, which holds only the rows that can reach a
// watched zone in the steps that are left. No frames are made. A trial says no only if it is sure, and in a
// wide rule it never is.
#pragma once

#include "catalysts/film.hpp"

namespace hashlife::catalysts {

class Trials {
 public:
  static constexpr std::size_t kTogether = 8;

  Trials(const Film& film, const collisions::SmallWorld& world)
      : film_(film), program_(*world.program()), rows_(world.budget()) {}

  /// Tries up to `kTogether` catalysts, each by itself. Gives a bit for each, which is 0 if `watched` is then
  /// absent at every step from `first` to `last`.
  unsigned may_return(const Frame& frame, std::span<const Placement> added, const Placement& watched,
                      int first, int last);
  /// False if a catalyst is left alone for `most_wait` steps, or loses an anchor soon after.
  bool may_hold(const Frame& frame, const Placement& added, int most_wait);
  /// False if a catalyst is disturbed within `most_wait` steps, and is then absent too long.
  bool may_recover(const Frame& frame, const Placement& added, int most_wait, int recovery);

 private:
  template <int kLanes>
  class Run;

  const Film& film_;
  const Program& program_;
  Array<Row> rows_;
};

}  // namespace hashlife::catalysts

// In a long run, whole levels fill with results that are never wanted again. The thinner empties those tables
// long before the cap is reached. The run then takes a fraction of the memory, and uses its pages again
// instead of asking for fresh ones.
//
// It finds them by trial. The run is cut into epochs, and at the start of each a few results of every large
// table are forgotten. Those that have been computed again by its end show what emptying the table would have
// cost. If that is little, the table is *stale*. Look-ups pay nothing for this.
//
// A pattern can still come back to its past much later, as a replicator does. A sample of what was dropped
// shows that, and the thinner then gives up.
#pragma once

#include <map>

#include "store/collector.hpp"

namespace hashlife {

class Thinner {
 public:
  /// Work is counted in squares computed. No epoch is shorter than `least_epoch`.
  Thinner(Store& store, std::uint64_t least_epoch) : store_(store), least_epoch_(least_epoch) {}

  /// Never while the store has an annex, whose machine comes back to results of any age.
  bool is_due(std::uint64_t work) const { return work >= next_review_ && store_.partner() == nullptr; }
  /// Ends the epoch, and perhaps collects. Returns what was dropped by level, or nothing.
  std::vector<std::size_t> review(std::span<const Pending> pending, std::uint64_t work);
  void give_up();
  /// Lets go of the squares that it holds.
  void forget();

 private:
  struct Sample {
    Root square;
    std::size_t stands_for;
  };

  void start_trials(std::uint64_t work);
  bool is_stale(const SquareTable& table) const;
  std::vector<std::size_t> thin_if_it_pays(std::span<const Pending> pending);
  bool has_cost_too_much(std::uint64_t work);

  Store& store_;
  std::uint64_t least_epoch_;
  std::uint64_t next_review_ = 3 * least_epoch_;  // a short run is left alone
  std::map<const SquareTable*, std::vector<Id>> forgotten_;
  std::uint64_t forgotten_at_ = 0;  // the store's renumberings
  std::vector<Sample> dropped_;
  std::uint64_t computed_again_ = 0;  // as that sample says
};

}  // namespace hashlife

#pragma once

#include "drive/scheduler.hpp"
#include "step/stepper.hpp"

namespace hashlife {

/// Foresees, for one jump, whether hashing or tiles would be quicker. Chaos shows itself by leaves that have
/// never been seen before. Tiles have a chance while Hashlife keeps making those, and Hashlife is sure to win
/// once the tiles' own leaves have become familiar.
class ChaosScout {
 public:
  explicit ChaosScout(const Store& store) : store_(store) {}

  /// Takes in a report of the leader's.
  void record(const Cost& cost, double seconds);
  /// The lead has changed.
  void restart();

  /// While Hashlife leads, at `rate` generations a second. `are_beaten` is whether tiles lost their last
  /// trial.
  Outlook for_tiles(const Turn& turn, double rate, bool are_beaten, bool on_device);
  /// While tiles lead.
  Outlook for_hashlife(const Turn& turn, double rate) const;

 private:
  bool is_fresh_chaos(const Turn& turn) const;
  Outlook look(const Turn& turn, double most_leaves);

  const Store& store_;
  double seconds_ = 0;  // of the whole jump
  double leading_seconds_ = 0;
  Cost last_;    // the last report that counted nodes
  Cost window_;  // all since Hashlife last showed no chaos
  double window_seconds_ = 0;
  // The generations ahead that a leap had begun on when tiles took over. Their leaves only look familiar.
  double foreseen_ = 0;
  double next_look_ = 0;
  Outlook outlook_ = Outlook::not_yet();
};

}  // namespace hashlife

#pragma once

// The one place that decides which stepper works. It knows steppers only as numbers, and sees only their
// costs.
//
// One stepper leads. Each rival is due a share of the time that passes, and when that has come to the price
// of a trial, it is tried: it works on the real pattern for so long, and takes the lead if it is quicker. If
// it is not, its next trial is twice as long, since a memo may only have been cold. So trials that fail cost
// no more than their share, and a rival that needs a long start gets one in the end.

#include <cstddef>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

namespace hashlife {

/// What can be foreseen of a rival. The default suits one of which nothing is known.
struct Outlook {
  double share = 1.0 / 16;  ///< of the time; 0 if it cannot win just now
  double price = 0;         ///< the seconds of the shortest trial that would tell; 0 to use all that is due
  bool is_sure = false;     ///< it is known to be quicker, so it takes the lead in place of a trial

  static Outlook none() { return {0}; }
  static Outlook sure() { return {1, 0, true}; }
  /// Its share mounts up, but its price is not known yet.
  static Outlook not_yet() { return {1, std::numeric_limits<double>::infinity()}; }
};

class Scheduler {
 public:
  /// The first stepper leads.
  explicit Scheduler(std::size_t steppers) : rivals_(steppers) {}

  std::size_t leader() const { return leader_; }
  /// The leader, or the rival that is on trial.
  std::size_t worker() const { return trial_ ? trial_->rival : leader_; }
  /// For when the worker cannot go on. It ends any trial.
  void give_lead(std::size_t stepper);

  /// The worker has made `generations` more in `seconds` more, and has a leap of `under_way` in hand. This
  /// may end a trial.
  void record(double seconds, double generations, double under_way);
  /// The worker has delivered a slice.
  void end_slice();
  /// Starts a trial, or changes the lead, if either is due.
  void review(const std::function<Outlook(std::size_t rival)>& outlook_of);

  /// The leader's generations in a second. A leap that is under way is counted as if it were about to land.
  double rate() const;
  /// How long the worker's next slice should take. A new leader's are short, so that a mistake shows soon.
  double slice_seconds() const;
  /// All that has been recorded.
  double seconds() const { return now_; }
  /// Whether this rival has failed a trial against the leader, and the leader has not since slowed below it.
  bool is_beaten(std::size_t rival) const;

 private:
  struct Stretch {
    double seconds = 0;
    double generations = 0;
  };
  struct Rival {
    double since = 0;  // its share is of the time since then
    double last_trial = 0;
    double rate = 0;  // in that trial
  };
  struct Trial {
    std::size_t rival;
    double length;
    Stretch whole;
    std::optional<Stretch> warm;  // the later part, which does not pay for loading
    double earned = 0;            // what the leader would have taken over the slices that it has delivered
  };

  void judge(Trial& trial, Stretch more);

  std::vector<Rival> rivals_;
  std::size_t leader_ = 0;
  std::optional<Trial> trial_;
  double now_ = 0;
  double led_since_ = 0;
  // The leader's.
  Stretch last_slice_;
  Stretch slice_;
  double under_way_ = 0;
};

}  // namespace hashlife

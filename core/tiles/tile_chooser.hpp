#pragma once

#include "base/stopwatch.hpp"
#include "step/stepper.hpp"

namespace hashlife {

/// Decides when a pattern on the open plane moves to tiles and back.
///
/// Chaos shows itself by leaves that have never been seen before. While Hashlife keeps making those, tiles
/// are timed against it now and then, and take over if they are faster. They hand back when their own leaves
/// have become familiar. A large pattern of a long period looks new for a long time, so in a jump with far to
/// go Hashlife also gets a head start, and later a share of the time, regardless.
class TileChooser {
 public:
  /// `rival_slice(left)` is the length of Hashlife's slice.
  TileChooser(const Store& store, std::function<BigInt(const BigInt&)> rival_slice)
      : store_(store), rival_slice_(std::move(rival_slice)) {}

  bool wants(const Turn& turn);
  bool is_on_tiles() const { return on_tiles_; }

  bool is_trial() const { return is_trial_; }
  /// Given the tiles' generations a second, and the seconds that the trial took. If they fail, they hand
  /// back.
  bool passes_trial(double rate, double seconds, double generations_left);
  /// `patience` is for how many seconds they are not to be tried again.
  void hand_back(double patience);

  struct Slice {
    double generations;
    double seconds;
    double novelty;  ///< new leaves in the tree that it gave, for each tile at work
    double generations_left;
    std::size_t tiles_at_work;
  };
  void record(const Slice& slice);

 private:
  // What Hashlife has done is measured from one of these.
  struct Mark {
    double seconds = 0;
    BigInt generation;
    std::size_t leaves = 0;
    std::size_t nodes = 0;
  };

  Mark mark(const Turn& turn) const;
  bool is_fresh_chaos(const Turn& turn) const;
  bool is_worth_a_trial(const Turn& turn);

  const Store& store_;
  std::function<BigInt(const BigInt&)> rival_slice_;
  Stopwatch clock_;
  bool is_first_ = true;
  bool on_tiles_ = false;
  bool is_trial_ = false;
  std::optional<Mark> since_;
  double next_look_ = 0;
  double rival_rate_ = 0;
  double seconds_on_tiles_ = 0;
  double next_share_ = 0.05;  // of those
};

}  // namespace hashlife

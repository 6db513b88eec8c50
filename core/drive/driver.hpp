#pragma once

// The driver makes one jump, a slice at a time, and gives each slice to the first stepper in its list that
// suits the pattern and wants it. It goes on asking during the slice, and the stepper at work yields if the
// answer changes. No choice changes a cell.

#include "drive/beat_finder.hpp"
#include "hashing/steppers.hpp"
#include "hashlife/engine_kind.hpp"

namespace hashlife {

/// What a universe keeps for its jumps.
struct Engines {
  Engines(Store& store, const Kernel& on, EngineKind chosen, Workshop::Tuning tuning)
      : kernel(on), kind(chosen), workshop(store, tuning) {}

  /// The last one is kept, since compiling a rule file takes time.
  std::shared_ptr<const Program> program_for(const Rule& rule);

  bool may_use_tiles() const { return kind == EngineKind::kAuto || kind == EngineKind::kTiles; }

  const Kernel& kernel;
  EngineKind kind;
  Workshop workshop;
  BeatFinder beat_finder;
  std::uint64_t tile_steps = 0;
  std::shared_ptr<const Program> last_program;
};

class Driver {
 public:
  /// Who follows a jump.
  struct Observer {
    std::function<void()> poll;  ///< called every millisecond or so; it may throw
    std::function<void(const Moment&)> reached;
  };

  Driver(Engines& engines, const Rule& rule, Observer observer);

  /// Cells outside the rule's grid are dropped first.
  Moment advance(Moment from, const BigInt& generations);

 private:
  struct Listed {
    EngineKind kind;
    std::unique_ptr<Stepper> stepper;
  };

  std::vector<Stepper*> suited_to(const Rule& rule, Node root) const;
  void review_beat(Node pattern);
  /// A pattern that `is_surrounded` by what lies beyond its edges is not reported.
  Moment in_slices(const Rule& rule, Moment from, const BigInt& generations, bool is_surrounded = false);
  // In bounded.cpp.
  Moment advance_bounded(Moment from, const BigInt& generations);
  Moment advance_across_edges(Moment now, const Rect& box, const BigInt& generations);

  Engines& engines_;
  Store& store_;
  const Rule& rule_;
  const Rule open_rule_;
  const Observer observer_;
  const std::shared_ptr<const Program> program_;
  Slicer slicer_;
  std::vector<Listed> steppers_;
};

}  // namespace hashlife

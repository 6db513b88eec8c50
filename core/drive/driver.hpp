#pragma once

// The driver makes one jump, a slice at a time. It gives each slice to the stepper that the scheduler names,
// passes the stepper's costs on to the scheduler, and asks the scouts what can be foreseen of the others. No
// choice changes a cell.

#include "base/stopwatch.hpp"
#include "drive/beat_finder.hpp"
#include "drive/chaos_scout.hpp"
#include "drive/device_keeper.hpp"
#include "drive/metacell_scout.hpp"
#include "drive/stream_scout.hpp"
#include "hashing/steppers.hpp"
#include "hashlife/engine_kind.hpp"

namespace hashlife {

/// The steppers, as the scheduler numbers them. When a leader must be replaced, the first that suits is
/// taken.
struct Listing {
  EngineKind kind;
  bool on_device = false;
};
inline constexpr std::array<Listing, 6> kSteppers{{{EngineKind::kHashlife},
                                                   {EngineKind::kStream},
                                                   {EngineKind::kTiles},
                                                   {EngineKind::kHashlife, true},
                                                   {EngineKind::kTiles, true},
                                                   {EngineKind::kMetacell}}};

/// What a universe keeps for its jumps.
struct Engines {
  Engines(Store& store, const Kernel& on, EngineKind chosen, Hashlife::Tuning tuning,
          const std::string& device_name = "cpu", std::size_t device_memory = 0)
      : kernel(on),
        kind(chosen),
        hashlife(store, tuning),
        device(store.budget(), device_name, device_memory) {}

  /// The last one is kept, since compiling a rule file takes time.
  std::shared_ptr<const Program> program_for(const Rule& rule);

  bool may_use_tiles() const { return kind == EngineKind::kAuto || kind == EngineKind::kTiles; }

  const Kernel& kernel;
  EngineKind kind;
  Hashlife hashlife;
  metacell::State metacells;
  DeviceKeeper device;
  Scheduler scheduler{kSteppers.size()};
  BeatFinder beat_finder;
  StreamScout stream_scout;
  MetacellScout metacell_scout;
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
  using Choices = std::bitset<kSteppers.size()>;

  std::unique_ptr<Stepper> make_stepper(Listing listing);
  void seek_device();
  Choices choices_for(const Rule& rule, Node root, bool is_surrounded = false) const;
  bool stays_on_processor() const;
  std::uint64_t beat() const;
  Outlook outlook_of(std::size_t index, const Turn& turn);
  void review(Choices choices, const Turn& turn);
  void record(const Cost& cost);
  Moment take_turn(Choices choices, Turn turn);
  /// A pattern that `is_surrounded` by what lies beyond its edges is not reported.
  Moment in_slices(const Rule& rule, Moment from, const BigInt& generations, bool is_surrounded = false);
  // In bounded.cpp.
  Moment advance_bounded(Moment from, const BigInt& generations);
  Moment advance_across_edges(Moment now, const Rect& box, const BigInt& generations);

  Engines& engines_;
  Store& store_;
  Scheduler& scheduler_;
  const Rule& rule_;
  const Rule open_rule_;
  const Observer observer_;
  const std::shared_ptr<const Program> program_;
  Slicer slicer_;
  std::shared_ptr<ReadyDevice> device_;
  std::array<std::unique_ptr<Stepper>, kSteppers.size()> steppers_;
  Choices given_up_;
  std::size_t last_leader_;
  ChaosScout chaos_scout_;
  const Stopwatch jump_;
  Stopwatch unrecorded_;
};

}  // namespace hashlife

#pragma once

// Hashlife in batches. The result of a square of side 2^L is its centre, up to 2^(L-2) generations on, and is
// made from the results of thirteen squares of the level below (see loops.hpp). The textbook recursion solves
// one square at a time and waits for memory at every look-up. This one recurses on an array of squares of one
// level, so look-ups are independent: they overlap in the memory system, and wide batches go to many threads.
//
// One pass leaps any number of generations N. At level L it advances by the rest, N mod 2^(L-2): the nine
// squares take a full step if the top bit of that rest is set, and none if it is clear, and the four squares
// take what remains. Full steps are remembered beside the nodes, whatever N is; rests in tables of their own.

#include <functional>
#include <optional>

#include "evolve/base_chooser.hpp"
#include "hashlife/stats.hpp"
#include "kernel/kernel.hpp"
#include "store/collector.hpp"

namespace hashlife {

class Engine {
 public:
  struct Tuning {
    unsigned base_side = 0;       ///< 32 or 64 to fix the base case, 0 to choose it as the run goes
    std::size_t wide_batch = 64;  ///< batches of this many squares or more are shared among threads
  };

  /// Squares computed so far. `on_short_steps` is the part that a longer leap would have saved.
  struct Work {
    std::uint64_t total = 0;
    std::uint64_t on_short_steps = 0;
  };

  /// Called every few milliseconds during a leap; it may throw to abandon the leap.
  using Poll = std::function<void()>;

  Engine(Store& store, const Kernel& kernel, Tuning tuning);

  /// Sets the rule for later leaps, on the open plane. The memo serves one rule at a time.
  void use(const Rule& rule);

  /// The pattern `generations` later. If the rule strobes, a leap from an `odd` generation must be of one.
  /// Collects as needed; throws `MemoryError` if the cap leaves too little room to go on.
  Root leap(const Root& root, const BigInt& generations, bool odd, const Poll& poll);

  Store& store() { return store_; }
  const Kernel& kernel() const { return kernel_; }
  Work work() const { return work_; }
  Stats stats() const;

 private:
  enum class Pace : std::uint8_t { kFull, kRest, kNone };

  // The squares of one half of a step, on the level below.
  struct Half {
    Array<Id> ids;
    SquareTable* table = nullptr;
    std::size_t count = 0;  // not 0 while they are in hand
  };

  struct Frame {
    Half nine;
    Half four;
    Array<Id> claimed;
    SquareTable* rest_memo = nullptr;
    std::uint64_t rest_memo_attempt = 0;
    LevelStats stats;
  };

  Node attempt(Node root);
  void solve(unsigned level, Pace pace, SquareTable& memo, const Id* ids, std::size_t count);
  void compute(unsigned level, Pace pace, SquareTable& memo, const Id* ids, std::size_t count);
  void recurse(unsigned level, Pace pace, SquareTable& memo, const Id* ids, std::size_t count);
  void step_directly(Pace pace, SquareTable& memo, const Id* ids, std::size_t count);
  template <class Fill>
  void solve_half(unsigned level, Pace pace, Half& half, std::size_t count, std::size_t per_square,
                  const Fill& fill);
  template <class Body>
  void for_blocks(std::size_t count, const Body& body);
  template <class Entry>
  void reserve(Table<Entry>& table, std::size_t count, std::size_t per_square);

  bool is_wide(std::size_t count) const { return count >= tuning_.wide_batch; }
  Pace rest_at(unsigned level) const { return level - 2 <= idle_bits_ ? Pace::kNone : Pace::kRest; }
  SquareTable& memo_for(unsigned level, Pace pace);
  Steps steps(unsigned generations, bool odd = false) const {
    return {&circuits_, generations, odd, states_ ? &*states_ : nullptr};
  }
  void tick();
  std::vector<InHand> unwind();
  void make_room(std::span<const InHand> in_hand, int idle_attempts);

  Store& store_;
  const Kernel& kernel_;
  Tuning tuning_;
  std::optional<Rule> rule_;
  Circuits circuits_;
  std::optional<StateProgram> states_;
  BaseChooser base_chooser_;
  std::vector<Frame> frames_;  // by level; a level has one batch in progress at most
  std::vector<std::size_t> claims_by_block_;
  std::size_t chunk_ = 0;
  Work work_;
  std::uint64_t work_at_collection_ = 0;
  std::uint8_t clock_ = 0;  // for `Table::touch`; 0 while the cap is too far off to be worth the cost
  std::uint64_t next_poll_ = 0;
  std::uint64_t attempts_ = 0;
  std::uint64_t collections_ = 0;
  std::uint64_t direct_squares_ = 0;

  // The leap in progress.
  BigInt generations_;         // times the bits that a cell is wide
  std::size_t idle_bits_ = 0;  // the trailing zeros of `generations_`
  bool odd_ = false;
  const Poll* poll_ = nullptr;
};

}  // namespace hashlife

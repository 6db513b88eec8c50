#pragma once

#include "hashing/base_chooser.hpp"
#include "hashing/memory_policy.hpp"
#include "hashing/merge_chooser.hpp"
#include "hashing/operations.hpp"
#include "hashlife/stats.hpp"
#include "step/slicer.hpp"
#include "step/step_plan.hpp"

namespace hashlife {

/// The smaller squares that one half of a step needs solved.
struct Half {
  explicit Half(Budget& budget) : ids(budget), claimed(budget) {}

  Squares squares() const { return {*table, ids.data(), count}; }
  Id result(std::size_t i) const { return (*table)[ids[i]].known(); }

  Array<Id> ids;
  Array<Id> claimed;
  SquareTable* table = nullptr;
  std::size_t count = 0;  ///< not 0 while they are being worked on
};

/// What the recursion keeps for one level, which has one batch in progress at most.
struct Frame {
  explicit Frame(Budget& budget) : nine(budget), four(budget), chosen(budget) {}

  Half nine;
  Half four;
  Array<Id> chosen;
  std::array<std::array<SquareTable*, kPaces>, 4>
      memos{};                   ///< by task and pace, once this leap has found them
  std::uint64_t full_steps = 0;  ///< under plain Hashlife
  LevelStats stats;
  /// This thread's own squares of this level, and all that it computed for them.
  std::uint64_t own_squares = 0;
  std::uint64_t work_for_them = 0;
};

/// What one thread's recursion works with.
struct alignas(128) Stack {
  Stack(WorkerPool& pool, unsigned number) : worker(number), operations(pool, number) {}

  /// After it has computed so many squares of a level, and all below them since `own_work` was `before`.
  void count(unsigned level, Pace pace, std::size_t squares, std::uint64_t before) {
    Frame& frame = frames[level];
    own_work += squares;
    work.total += squares;
    (pace == Pace::kFull || pace == Pace::kBeat ? frame.full_steps : work.on_short_steps) += squares;
    frame.stats.computed += squares;
    frame.stats.batches += 1;
    frame.own_squares += squares;
    frame.work_for_them += own_work - before;
  }

  const unsigned worker;
  Operations operations;
  BaseChooser base_chooser;
  MergeChooser merge_chooser;
  std::vector<Frame> frames;  ///< by level
  std::size_t widest_batch = 0;
  std::uint8_t clock = 0;  ///< see `MemoryPolicy::clock`
  std::uint64_t own_work = 0;
  std::uint64_t next_poll = 0;  ///< this and the next are values of `own_work`
  std::uint64_t gathered_at = 0;
  unsigned asked = 0;  ///< the thread that it last asked whether it wants work
  // Those of the first thread are the totals, once they are gathered; so are the counts in its frames.
  Work work;
  std::uint64_t direct_squares = 0;
  std::uint64_t passing_pairs = 0;  ///< opposing layers that were advanced apart
};

/// What lasts from one leap to the next, beside the memo itself.
struct Hashlife {
  struct Tuning {
    unsigned base_side = 0;  ///< 32 or 64 to fix the base case, 0 to choose it as the run goes
    /// A batch is shared with an idle thread if it may take this many squares in all.
    std::size_t least_shared = 128;
    /// Squares overlap, so those of a narrower batch mostly show one place, and two threads would do the same
    /// work.
    std::size_t narrowest_shared = 12;
    unsigned beat = 0;                    ///< 0 to choose it as the run goes
    std::uint64_t least_epoch = 1 << 21;  ///< see thinner.hpp
  };

  Hashlife(Store& in, Tuning how);

  const Stack& totals() const { return stacks[0]; }
  Work& work() { return stacks[0].work; }
  const Work& work() const { return stacks[0].work; }
  /// Adds the other threads' counts to the totals. They must not be at work.
  void gather();
  /// While they are at work, each hands in its count of squares now and then, and the first adds those up.
  void hand_in(Stack& helper);
  void add_handed_in();
  /// Calls `look` with the other threads paused and all counts gathered. Without that, the first thread may
  /// read only trees that are held, and the sizes of tables.
  void inspect(const std::function<void()>& look);
  /// The memo serves one rule at a time.
  void use(const std::shared_ptr<const Program>& next);
  /// Makes the full steps of large squares multiples of the odd part of this. Those on another beat are
  /// forgotten.
  void set_beat(std::uint64_t generations);
  /// All but the kernel's name.
  Stats stats() const;

  Store& store;
  const Tuning tuning;
  std::vector<Stack> stacks;  ///< the caller's thread has the first
  MemoryPolicy memory;
  std::shared_ptr<const Program> program;
  Beat beat;
  std::uint64_t layered_leaps = 0;

 private:
  std::mutex handed_in_mutex_;
  Work handed_in_;
};

}  // namespace hashlife

#pragma once

#include <deque>

#include "hashing/base_chooser.hpp"
#include "hashing/cpu_operations.hpp"
#include "hashing/memory_policy.hpp"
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
  std::size_t count = 0;  ///< not 0 while they are in hand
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

/// What one thread works with.
struct alignas(128) Hand {
  Hand(WorkerPool& pool, unsigned number) : worker(number), cpu(pool, number) {}

  const unsigned worker;
  CpuOperations cpu;
  BaseChooser base_chooser;
  std::vector<Frame> frames;  ///< by level
  std::uint64_t own_work = 0;
  // Those of the first hand are the totals, once they are gathered; so are the counts in its frames.
  Work work;
  std::uint64_t direct_squares = 0;
  std::uint64_t passing_pairs = 0;  ///< opposing layers that were advanced apart
};

/// What lasts from one leap to the next, beside the memo itself. It is the hand of the caller's thread.
struct Workshop : Hand {
  struct Tuning {
    unsigned base_side = 0;  ///< 32 or 64 to fix the base case, 0 to choose it as the run goes
    std::size_t least_shared =
        128;            ///< a batch is shared with an idle thread if it may take this many squares in all
    unsigned beat = 0;  ///< 0 to choose it as the run goes
  };

  Workshop(Store& in, Tuning how);

  /// Moves the helpers' counts to this hand. They must not be at work.
  void gather();
  /// The memo serves one rule at a time.
  void use(const std::shared_ptr<const Program>& next);
  /// Makes the full steps of large squares multiples of the odd part of this. Those on another beat are
  /// forgotten.
  void set_beat(std::uint64_t generations);
  /// All but the kernel's name.
  Stats stats() const;

  Store& store;
  const Tuning tuning;
  std::deque<Hand> helpers;
  MemoryPolicy memory;
  std::shared_ptr<const Program> program;
  Beat beat;
  std::uint64_t layered_leaps = 0;
};

}  // namespace hashlife

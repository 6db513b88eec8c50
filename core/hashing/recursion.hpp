// Hashlife in batches, on one thread. The result of a square is its centre some generations on, and is made
// from the results of thirteen squares of half its side (see loops.hpp). The textbook recursion solves one
// square at a time and waits for memory at every look-up. This one recurses on an array of squares of one
// level, so look-ups are independent: they overlap in the memory system.
//
//     solve -> compute -> recurse -> solve_half (the nine), solve_half (the four) -> solve, a level down
//
// A square with no result is claimed when it is found, so that it is solved once however often it is wanted.
// leap.hpp starts the recursion again after a collection, and sharing.hpp decides when another thread helps.
#pragma once

#include "hashing/hashlife.hpp"

namespace hashlife {

class Leap;

class Recursion {
 public:
  using Task = Store::Task;
  struct Job {
    Task task;
    Pace pace = Pace::kFull;
  };

  Recursion(Leap& leap, Stack& stack);
  virtual ~Recursion() = default;

  /// The result of the one square at the top.
  virtual Id solve_top(Node top);
  /// The same for any squares, by their children.
  void solve_keys(unsigned level, Pace pace, std::span<const Quad> keys, Id* results);
  /// Gives each of the squares, which have been claimed, its result.
  void solve(unsigned level, Job job, const Squares& squares);

 protected:
  static constexpr unsigned kLevel32 = 5;
  static constexpr unsigned kLevel64 = 6;

  /// The same, for a batch that is small enough and stays on this thread.
  virtual void compute(unsigned level, Job job, const Squares& squares);

  /// Has find(finds) put `count` squares of `level` in `half` and count its claims, and then solves those.
  template <class Find>
  void solve_half(unsigned level, Job job, Half& half, std::size_t count, const Find& find) {
    SquareTable& memo = memo_for(level, job);
    half.table = &memo;
    const std::size_t claims =
        find(Finds{memo, half.ids.room_for(count), half.claimed.room_for(count), stack_.clock});
    half.count = count;
    frames_[level].stats.lookups += count;
    if (claims > 0) solve(level, job, {memo, half.claimed.data(), claims});
    if (operations_.is_shared) solve_leftovers(level, job, half);
  }
  Id solve_one(unsigned level, Job job, Half& half, const Quad& key);
  void recurse(unsigned level, Pace pace, const Squares& squares);
  Steps steps(unsigned level, Pace pace) const;

  Leap& leap_;
  Hashlife& engine_;
  Store& store_;
  const Program& program_;
  const StepPlan plan_;
  Stack& stack_;
  std::vector<Frame>& frames_;
  Operations& operations_;

 private:
  SquareTable& memo_for(unsigned level, Job job) {
    SquareTable*& memo =
        frames_[level].memos[static_cast<std::size_t>(job.task)][static_cast<std::size_t>(job.pace)];
    return memo != nullptr ? *memo : *(memo = &find_memo(level, job));
  }
  SquareTable& find_memo(unsigned level, Job job);
  void solve_leftovers(unsigned level, Job job, Half& half);
  void compute_64(Pace pace, const Squares& squares);

  const std::array<std::uint64_t, 2> full_ticks_;  // of the two levels that the kernel steps
};

}  // namespace hashlife

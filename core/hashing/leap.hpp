#pragma once

// Hashlife in batches. The result of a square is its centre some generations on, and is made from the results
// of thirteen squares of half its side (see operations.hpp). The textbook recursion solves one square at a
// time and waits for memory at every look-up. This one recurses on an array of squares of one level, so
// look-ups are independent: they overlap in the memory system.
//
// When a thread is idle, half of a batch goes to it, and it recurses on that by itself. Both use the same
// tables. A square that the other has claimed is left until last, and if it is still unsolved then, it is
// solved twice, which costs no more than waiting for it.
//
// A leap is one pass from the top of the tree, by any number of generations (see step_plan.hpp). The results
// of full steps are kept beside the nodes and serve every leap. Those of other steps have tables of their
// own.

#include "hashing/workshop.hpp"

namespace hashlife {

class Leap {
 public:
  using Task = Store::Task;
  struct Job {
    Task task;
    Pace pace = Pace::kFull;
  };

  /// If the rule strobes, a leap from an `odd` generation must be of one. `should_stop` is asked every
  /// millisecond or so, and may also throw.
  Leap(Workshop& shop, const BigInt& generations, bool odd, const std::function<bool()>& should_stop);
  /// The same leap, as another thread makes it.
  Leap(Leap& leader, Hand& hand);
  virtual ~Leap() = default;

  /// The pattern after the leap, or null if it was stopped; what was computed stays in the memo either way.
  /// Collects as needed, and throws `MemoryError` if the cap leaves too little room to go on.
  Root run(const Root& root);

 protected:
  static constexpr unsigned kLevel32 = 5;
  static constexpr unsigned kLevel64 = 6;

  virtual std::unique_ptr<Leap> helper(Hand& hand) { return std::make_unique<Leap>(*this, hand); }
  /// The result of the one square at the top.
  virtual Id solve_top(Node top);
  /// Gives each of the squares, which have been claimed, its result.
  virtual void compute(unsigned level, Job job, const Squares& squares);

  /// Has find(finds) put `count` squares of `level` in `half` and count its claims, and then solves those.
  template <class Find>
  void solve_half(unsigned level, Job job, Half& half, std::size_t count, const Find& find) {
    SquareTable& memo = memo_for(level, job);
    half.table = &memo;
    const std::size_t claims =
        find(Finds{memo, half.ids.room_for(count), half.claimed.room_for(count), clock_});
    half.count = count;
    frames_[level].stats.lookups += count;
    if (claims > 0) solve(level, job, {memo, half.claimed.data(), claims});
    if (hand_.cpu.is_shared) solve_leftovers(level, job, half);
  }
  Id solve_one(unsigned level, Job job, Half& half, const Quad& key);
  /// Throws if the leap should stop.
  void poll();
  Steps steps(unsigned level, Pace pace) const;

  Workshop& shop_;
  Hand& hand_;
  Store& store_;
  std::vector<Frame>& frames_;
  const StepPlan plan_;

 private:
  struct SharedHalf;

  void prepare_frames(std::size_t levels);
  bool is_worth_sharing() const;
  Node attempt(Node root);
  SquareTable& memo_for(unsigned level, Job job) {
    SquareTable*& memo =
        frames_[level].memos[static_cast<std::size_t>(job.task)][static_cast<std::size_t>(job.pace)];
    if (memo == nullptr) memo = &find_memo(level, job);
    return *memo;
  }
  SquareTable& find_memo(unsigned level, Job job);
  void solve(unsigned level, Job job, const Squares& squares);
  void solve_here(unsigned level, Job job, const Squares& squares);
  bool share(unsigned level, Job job, const Squares& squares);
  void take_on(const SharedHalf& half);
  void solve_leftovers(unsigned level, Job job, Half& half);
  template <class Action>
  void noting_failure(const Action& action) noexcept;
  void compute_64(Pace pace, const Squares& squares);
  void recurse(unsigned level, Pace pace, const Squares& squares);
  std::vector<InHand> unwind();

  Operations& operations_;
  const bool odd_;
  const std::function<bool()>& should_stop_;
  const std::array<std::uint64_t, 2> full_ticks_;  // of the two levels that the kernel steps
  std::size_t chunk_ = 0;
  std::uint64_t next_poll_ = 0;
  std::uint8_t clock_ = 0;
  // Each thread holds ids in reserve in each table.
  bool has_room_to_share_ = store_.budget().limit() >= shop_.tuning.least_shared * store_.pool().size() << 14;
  bool may_share_ = true;

  Leap& leader_;

  // The rest are used only in the leader.
  std::size_t levels_ = 0;
  std::vector<std::unique_ptr<Leap>> helpers_;  // by worker; made when they first get a task
  std::mutex mutex_;                            // guards the lists of side memos, and the failure
  std::exception_ptr failure_;
  std::atomic<bool> has_failed_ = false;
};

}  // namespace hashlife

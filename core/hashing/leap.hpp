// A leap is one pass from the top of the tree, by any number of generations (see step_plan.hpp). It holds
// what its threads have in common, and starts the recursion again whenever that has run out of memory.
#pragma once

#include "hashing/sharing.hpp"

namespace hashlife {

class Leap {
 public:
  /// Makes the recursion of one thread.
  using Maker = std::function<std::unique_ptr<Recursion>(Leap&, Stack&)>;

  template <class Kind, class... Arguments>
  static Maker by(Arguments&... arguments) {
    return [&](Leap& leap, Stack& stack) { return std::make_unique<Kind>(leap, stack, arguments...); };
  }

  /// If the rule strobes, a leap from an odd generation must be of one. `should_stop` is asked many
  /// times a second, while the other threads go on (see `Hashlife::inspect`), and may also throw.
  Leap(Hashlife& in, Maker maker, const BigInt& generations, bool from_odd,
       const std::function<bool()>& should_stop);

  /// The pattern after the leap, or null if it was stopped; what was computed stays in the memo either way.
  /// Collects as needed, and throws `MemoryError` if the cap leaves too little room to go on.
  Root run(const Root& root);
  /// The same for any work on squares up to `top_level`, which starts afresh after each collection. Throws
  /// `Sharing::Stopped` if it was stopped.
  void run(std::size_t top_level, const std::function<void()>& work_to_do);
  /// For that work: the results of these squares.
  void solve(unsigned level, Pace pace, std::span<const Quad> keys, Id* results);

  // These are for its recursions.
  /// Throws if the leap should stop.
  void poll(Stack& stack);
  SquareTable& side_memo(unsigned level, Store::Task task, const BigInt& ticks);

  Hashlife& engine;
  const StepPlan plan;
  const bool odd;
  Sharing sharing;

 private:
  Recursion& recursion_of(unsigned worker);
  void prepare(Stack& stack) const;
  void look_round();
  void begin(std::size_t top_level);
  /// Throws the first failure of any thread.
  template <class Work>
  void on_all_threads(const Work& work);
  std::vector<Pending> unwind();

  Maker maker_;
  const std::function<bool()>& should_stop_;
  std::vector<std::unique_ptr<Recursion>> recursions_;  // by worker; made when they first get a task
  std::size_t levels_ = 0;
  std::size_t widest_batch_ = 0;
  std::mutex memos_mutex_;
};

}  // namespace hashlife

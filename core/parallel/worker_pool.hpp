// Shares work among threads in two ways.
//
// A *loop* has blocks that any thread may run. The caller works too and waits only for workers that have
// joined in: one that is asleep or has lost its core delays nobody. Each thread starts on its own stretch of
// the blocks, which keeps neighbouring data in one cache, then helps the others.
//
// A *task* is a part of a recursion. An idle thread says in its own slot that it wants one, a busy thread
// puts there half of what it is about to do, and later waits for that half, taking others' tasks meanwhile.
// What the tasks share may be changed only `alone`, with all the other threads stopped at a `checkpoint`.
//
// Work lasts microseconds, so idle workers spin for a while before they sleep.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "base/stopwatch.hpp"

namespace hashlife {

class WorkerPool {
 public:
  /// Ranks are below this. A thread that is waiting for a task takes only those of lower rank.
  static constexpr unsigned kAnyRank = (1U << 14) - 1;

  struct Task {
    unsigned rank;
    void (*run)(Task&, unsigned worker) noexcept;
    unsigned taker;  ///< the thread that it is offered to
    std::atomic<bool> is_done = false;
  };

  /// While one lives, the time is counted as serial, unless it is in a loop.
  class Serial {
   public:
    explicit Serial(WorkerPool& pool) : pool_(pool) { ++pool_.serial_depth_; }
    ~Serial() { pool_.serial_seconds_ += --pool_.serial_depth_ == 0 ? clock_.seconds() : 0; }
    Serial(const Serial&) = delete;
    Serial& operator=(const Serial&) = delete;

   private:
    WorkerPool& pool_;
    Stopwatch clock_;
  };

  /// `threads` counts the caller, who is worker 0. The others start with the first loop or task.
  explicit WorkerPool(unsigned threads);
  ~WorkerPool();
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;

  unsigned size() const { return static_cast<unsigned>(shares_.size()); }

  /// Calls `body(block)` once for each block below `blocks`. `body` must not throw. While there are tasks,
  /// only a thread that is `alone` may start a loop.
  template <class Body>
  void run(std::size_t blocks, const Body& body) {
    run_erased(blocks, &body,
               [](const void* erased, std::size_t block) { (*static_cast<const Body*>(erased))(block); });
  }

  static constexpr std::size_t kRange = 1024;
  /// A loop of body(begin, end) over the numbers below `count`, in ranges of `kRange`. With a budget, a long
  /// one asks now and then whether to stop.
  template <class Body>
  void for_ranges(std::size_t count, const Body& body, const Budget* budget = nullptr) {
    constexpr std::size_t kRangesBetweenChecks = 1024;
    const std::size_t ranges = (count + kRange - 1) / kRange;
    const auto do_range = [&](std::size_t range) {
      body(range * kRange, std::min(count, (range + 1) * kRange));
    };
    if (!is_worth_a_loop(count)) {
      for (std::size_t range = 0; range < ranges; ++range) do_range(range);
      return;
    }
    const std::size_t most = budget != nullptr ? kRangesBetweenChecks * size() : ranges;
    for (std::size_t first = 0; first < ranges; first += most) {
      if (budget != nullptr) budget->check();
      run(std::min(most, ranges - first), [&](std::size_t range) { do_range(first + range); });
    }
  }
  static bool is_worth_a_loop(std::size_t count) { return count >= 64 * kRange; }

  /// Asks the thread after `asked`, which then becomes that one.
  bool wants_task(unsigned rank, unsigned& asked) const {
    asked = asked + 1 < size() ? asked + 1 : 0;
    const std::uint64_t slot = shares_[asked].slot.load(std::memory_order_relaxed);
    return rank < slot && slot <= kAnyRank;
  }
  /// False if its taker does not want it after all. Otherwise it must be taken back or waited for.
  bool offer(Task& task);
  /// True if no thread has started it, and none now will.
  bool take_back(Task& task);
  /// `now_and_then` is called every few milliseconds, and must not throw.
  void wait_for(const Task& task, unsigned worker, const std::function<void()>& now_and_then);

  /// A thread with a task calls this often, when it holds no pointer into what is shared.
  void checkpoint() {
    if (is_paused_.load(std::memory_order_relaxed)) [[unlikely]] {
      leave();
      enter();
    }
  }
  void alone(const std::function<void()>& action);
  /// How often that has stopped the other threads.
  std::uint64_t pauses() const { return pauses_.load(std::memory_order_relaxed); }

  /// The time so far in which only one thread could work.
  double serial_seconds() const { return serial_seconds_; }

  /// Asks an idle worker to have the system back this fresh memory now, so that the caller will not stall on
  /// its first touch. It is a hint: it writes nothing, and does no harm if the memory moves meanwhile.
  void prefault(void* memory, std::size_t bytes);

 private:
  using Call = void (*)(const void*, std::size_t);
  struct alignas(64) Share {
    std::atomic<std::size_t> next = 0;
    std::size_t end = 0;
    // 0; or the rank below which its thread wants a task; or the address of one that is offered, and its
    // rank.
    alignas(64) std::atomic<std::uint64_t> slot = 0;
  };

  void run_erased(std::size_t blocks, const void* body, Call call);
  void start_threads();
  void serve(unsigned worker);
  bool help_with_loop(unsigned worker, std::uint64_t& last_loop);
  bool help_with_task(unsigned worker, unsigned below_rank);
  void work(unsigned worker);
  void enter();
  void leave() { --active_; }
  void wake_sleepers();
  bool do_prefault();

  // The loop's serial number, whether it may still be joined, and how many workers are inside it.
  static constexpr std::uint64_t kOpen = std::uint64_t{1} << 31;
  static constexpr std::uint64_t kInside = kOpen - 1;
  static constexpr unsigned kSerialShift = 32;
  alignas(64) std::atomic<std::uint64_t> state_ = 0;
  const void* body_ = nullptr;
  Call call_ = nullptr;
  alignas(64) std::vector<Share> shares_;
  std::vector<std::function<void()>> joiners_;
  std::atomic<bool> started_ = false;
  std::atomic<bool> stopping_ = false;
  std::atomic<bool> is_paused_ = false;
  std::atomic<std::uint64_t> pauses_ = 0;
  std::atomic<bool> someone_sleeps_ = false;
  std::atomic<bool> prefault_wanted_ = false;
  alignas(64) std::atomic<unsigned> active_ = 1;  // the threads that may be using what is shared
  std::span<char> to_prefault_;                   // guarded by `sleep_mutex_`
  unsigned serial_depth_ = 0;
  double serial_seconds_ = 0;
  std::mutex sleep_mutex_;
  std::condition_variable wake_;
};

}  // namespace hashlife

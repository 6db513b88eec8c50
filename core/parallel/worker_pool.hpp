#pragma once

// Runs the blocks of one loop on several threads.
//
// Loops last microseconds, so idle workers spin for a while before they sleep. The caller works too and waits
// only for workers that have joined in: one that is asleep or has lost its core delays nobody. Each thread
// starts on its own stretch of the blocks, which keeps neighbouring data in one cache, then helps the others.

#include <pthread.h>

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

namespace hashlife {

class WorkerPool {
 public:
  /// `threads` counts the caller. The others start with the first loop.
  explicit WorkerPool(unsigned threads) : shares_(threads) {}
  ~WorkerPool();
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;

  unsigned size() const { return static_cast<unsigned>(shares_.size()); }

  /// Calls `body(block, worker)` once for each block below `blocks`. `body` must not throw.
  template <class Body>
  void run(std::size_t blocks, const Body& body) {
    run_erased(blocks, &body, [](const void* erased, std::size_t block, unsigned worker) {
      (*static_cast<const Body*>(erased))(block, worker);
    });
  }

  /// Asks an idle worker to have the system back this fresh memory now, so that the caller will not stall on
  /// its first touch. It is a hint: it writes nothing, and does no harm if the memory moves meanwhile.
  void prefault(void* memory, std::size_t bytes);

 private:
  using Call = void (*)(const void*, std::size_t, unsigned);

  struct alignas(64) Share {
    std::atomic<std::size_t> next = 0;
    std::size_t end = 0;
  };

  void run_erased(std::size_t blocks, const void* body, Call call);
  void start_threads();
  void serve();
  std::uint64_t await_loop(std::uint64_t last_loop);
  void work(unsigned worker);
  void wake_sleepers();
  void do_prefault();

  // The loop's serial number, whether it may still be joined, and how many workers are inside it.
  static constexpr std::uint64_t kOpen = std::uint64_t{1} << 31;
  static constexpr std::uint64_t kInside = kOpen - 1;
  static constexpr unsigned kSerialShift = 32;
  alignas(64) std::atomic<std::uint64_t> state_ = 0;
  const void* body_ = nullptr;
  Call call_ = nullptr;

  alignas(64) std::vector<Share> shares_;
  std::vector<pthread_t> threads_;
  bool started_ = false;
  std::atomic<bool> stopping_ = false;
  std::atomic<unsigned> next_worker_ = 1;
  std::atomic<bool> someone_sleeps_ = false;
  std::atomic<bool> prefault_wanted_ = false;
  std::span<char> to_prefault_;  // guarded by `sleep_mutex_`
  std::mutex sleep_mutex_;
  std::condition_variable wake_;
};

}  // namespace hashlife

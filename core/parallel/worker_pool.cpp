#include "parallel/worker_pool.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

namespace hashlife {
namespace {

constexpr auto kSpinTime = std::chrono::microseconds(500);
constexpr unsigned kSpinsPerYield = 512;
// The default stack is eight times this, and counts against a limit on address space.
constexpr std::size_t kStackBytes = std::size_t{1} << 20;

// Spins for a moment; true if `ready` came true meanwhile. Ends by offering the core to anyone who needs it.
template <class Ready>
bool spin(const Ready& ready) {
  for (unsigned i = 0; i < kSpinsPerYield; ++i) {
    if (ready()) return true;
#if defined(__x86_64__)
    __builtin_ia32_pause();
#endif
  }
  std::this_thread::yield();
  return false;
}

}  // namespace

WorkerPool::~WorkerPool() {
  {
    const std::lock_guard lock(sleep_mutex_);
    stopping_ = true;
  }
  wake_.notify_all();
  for (const pthread_t thread : threads_) pthread_join(thread, nullptr);
}

void WorkerPool::start_threads() {
  threads_.reserve(size());
  started_ = true;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  const auto entry = [](void* pool) -> void* {
    static_cast<WorkerPool*>(pool)->serve();
    return nullptr;
  };
  // If the system grants fewer threads, the rest take over their shares.
  for (pthread_t thread{};
       threads_.size() + 1 < size() && pthread_create(&thread, &attributes, entry, this) == 0;) {
    threads_.push_back(thread);
  }
  pthread_attr_destroy(&attributes);
}

void WorkerPool::run_erased(std::size_t blocks, const void* body, Call call) {
  if (!started_) start_threads();
  for (std::size_t i = 0; i < size(); ++i) {
    shares_[i].next.store((blocks * i + size() - 1) / size(), std::memory_order_relaxed);
    shares_[i].end = (blocks * (i + 1) + size() - 1) / size();
  }
  body_ = body;
  call_ = call;
  state_ += (std::uint64_t{1} << kSerialShift) | kOpen;
  wake_sleepers();
  work(0);
  state_ -= kOpen;
  while (!spin([&] { return (state_.load(std::memory_order_acquire) & kInside) == 0; })) {
  }
}

void WorkerPool::wake_sleepers() {
  if (!someone_sleeps_) return;
  const std::lock_guard lock(sleep_mutex_);
  someone_sleeps_ = false;
  wake_.notify_all();
}

void WorkerPool::prefault(void* memory, std::size_t bytes) {
  if (size() == 1) return;
  if (!started_) start_threads();
  {
    const std::lock_guard lock(sleep_mutex_);
    to_prefault_ = {static_cast<char*>(memory), bytes};
    prefault_wanted_ = true;
  }
  wake_sleepers();
}

void WorkerPool::do_prefault() {
  std::unique_lock lock(sleep_mutex_);
  prefault_wanted_ = false;
  const std::span<char> memory = std::exchange(to_prefault_, {});
  lock.unlock();
#ifdef MADV_POPULATE_WRITE
  // In pieces, since the caller cannot map memory while one is in progress.
  constexpr std::size_t kPiece = std::size_t{2} << 20;
  const std::size_t lead =
      reinterpret_cast<std::uintptr_t>(memory.data()) % static_cast<std::size_t>(getpagesize());
  for (std::size_t at = 0; at < memory.size() && !stopping_; at += kPiece) {
    madvise(memory.data() - lead + at, std::min(kPiece, memory.size() - at), MADV_POPULATE_WRITE);
  }
#endif
}

void WorkerPool::work(unsigned worker) {
  for (unsigned i = 0; i < size(); ++i) {
    Share& share = shares_[(worker + i) % size()];
    while (share.next.load(std::memory_order_relaxed) < share.end) {
      const std::size_t block = share.next.fetch_add(1, std::memory_order_relaxed);
      if (block < share.end) call_(body_, block, worker);
    }
  }
}

std::uint64_t WorkerPool::await_loop(std::uint64_t last_loop) {
  std::uint64_t state = 0;
  const auto ready = [&] {
    state = state_;
    return state >> kSerialShift != last_loop || stopping_ || prefault_wanted_;
  };
  if (spin(ready)) return state;
  const auto deadline = std::chrono::steady_clock::now() + kSpinTime;
  while (std::chrono::steady_clock::now() < deadline) {
    if (spin(ready)) return state;
  }
  std::unique_lock lock(sleep_mutex_);
  wake_.wait(lock, [&] {
    someone_sleeps_ = true;
    return ready();
  });
  return state;
}

void WorkerPool::serve() {
  const unsigned worker = next_worker_++;
  for (std::uint64_t last_loop = 0; !stopping_;) {
    std::uint64_t state = await_loop(last_loop);
    if (prefault_wanted_) {
      do_prefault();
      continue;
    }
    while ((state & kOpen) != 0 && !state_.compare_exchange_weak(state, state + 1)) {
    }
    last_loop = state >> kSerialShift;
    if ((state & kOpen) == 0) continue;
    work(worker);
    state_.fetch_sub(1, std::memory_order_release);
  }
}

}  // namespace hashlife

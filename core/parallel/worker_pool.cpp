#include "parallel/worker_pool.hpp"

#include <algorithm>
#include <memory>
#include <thread>

#include "platform/memory.hpp"
#include "platform/thread.hpp"

namespace hashlife {
namespace {

constexpr double kSpinSeconds = 0.0005;
constexpr unsigned kSpinsPerYield = 512;
// The default stack is eight times this, and counts against a limit on address space.
constexpr std::size_t kStackBytes = std::size_t{1} << 20;

std::uint64_t slot_of(const WorkerPool::Task& task) {
  return std::uint64_t{reinterpret_cast<std::uintptr_t>(&task)} * (WorkerPool::kAnyRank + 1) + task.rank;
}

// Spins for a moment; true if `ready` came true meanwhile. Ends by offering the core to anyone who needs it.
template <class Ready>
bool spin(const Ready& ready) {
  for (unsigned i = 0; i < kSpinsPerYield; ++i) {
    if (ready()) return true;
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    asm volatile("yield");
#endif
  }
  std::this_thread::yield();
  return false;
}

}  // namespace

WorkerPool::WorkerPool(unsigned threads) : shares_(threads) {
  for (Share& share : std::span(shares_).subspan(1)) share.slot = kAnyRank;
  joiners_.reserve(threads);
}

WorkerPool::~WorkerPool() {
  {
    const std::lock_guard lock(sleep_mutex_);
    stopping_ = true;
  }
  wake_.notify_all();
  for (const auto& join : joiners_) join();
}

void WorkerPool::start_threads() {
  started_ = true;
  // If the system grants fewer threads, the rest take over their shares.
  for (unsigned worker = 1; worker < size(); ++worker) {
    if (auto join = platform::start_thread(kStackBytes, [this, worker] { serve(worker); }))
      joiners_.push_back(std::move(join));
  }
}

void WorkerPool::run_erased(std::size_t blocks, const void* body, Call call) {
  const Stopwatch clock;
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
  if (serial_depth_ > 0) serial_seconds_ -= clock.seconds();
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

bool WorkerPool::do_prefault() {
  if (!prefault_wanted_) return false;
  // A piece at a time, since nobody can map memory meanwhile, and there may soon be better things to do.
  constexpr std::size_t kPiece = std::size_t{2} << 20;
  std::unique_lock lock(sleep_mutex_);
  const std::span<char> piece = to_prefault_.first(std::min(kPiece, to_prefault_.size()));
  to_prefault_ = to_prefault_.subspan(piece.size());
  prefault_wanted_ = !to_prefault_.empty();
  lock.unlock();
  platform::populate_pages(piece.data(), piece.size());
  return true;
}

void WorkerPool::work(unsigned worker) {
  for (std::size_t turn = 0; turn < size(); ++turn) {
    Share& share = shares_[(worker + turn) % size()];
    while (share.next.load(std::memory_order_relaxed) < share.end) {
      const std::size_t block = share.next.fetch_add(1, std::memory_order_relaxed);
      if (block < share.end) call_(body_, block);
    }
  }
}

bool WorkerPool::help_with_loop(unsigned worker, std::uint64_t& last_loop) {
  std::uint64_t state = state_;
  if (state >> kSerialShift == last_loop) return false;
  while ((state & kOpen) != 0 && !state_.compare_exchange_weak(state, state + 1)) {
  }
  last_loop = state >> kSerialShift;
  if ((state & kOpen) == 0) return false;
  work(worker);
  state_.fetch_sub(1, std::memory_order_release);
  return true;
}

bool WorkerPool::offer(Task& task) {
  std::atomic<std::uint64_t>& slot = shares_[task.taker].slot;
  std::uint64_t wanted = slot;
  if (task.rank >= wanted || wanted > kAnyRank || !slot.compare_exchange_strong(wanted, slot_of(task)))
    return false;
  if (!started_) start_threads();
  wake_sleepers();
  return true;
}

bool WorkerPool::take_back(Task& task) {
  std::uint64_t offered = slot_of(task);
  std::atomic<std::uint64_t>& slot = shares_[task.taker].slot;
  return slot.load(std::memory_order_relaxed) == offered && slot.compare_exchange_strong(offered, 0);
}

bool WorkerPool::help_with_task(unsigned worker, unsigned below_rank) {
  std::atomic<std::uint64_t>& own = shares_[worker].slot;
  std::uint64_t slot = own;
  if (slot < below_rank) own.compare_exchange_strong(slot, below_rank);
  if (slot <= kAnyRank || (slot & kAnyRank) >= below_rank || !own.compare_exchange_strong(slot, 0))
    return false;
  Task& task = *reinterpret_cast<Task*>(slot / (kAnyRank + 1));  // NOLINT(performance-no-int-to-ptr)
  enter();
  task.run(task, worker);
  leave();
  task.is_done.store(true, std::memory_order_release);
  return true;
}

void WorkerPool::wait_for(const Task& task, unsigned worker, const std::function<void()>& now_and_then) {
  const auto is_done = [&] { return task.is_done.load(std::memory_order_acquire); };
  if (is_done()) return;
  leave();
  std::uint64_t last_loop = 0;
  for (Stopwatch clock; !is_done();) {
    if (spin([&] {
          return is_done() || help_with_task(worker, task.rank) || help_with_loop(worker, last_loop);
        }))
      continue;
    if (clock.seconds() < 0.005) continue;
    enter();
    now_and_then();
    leave();
    clock = {};
  }
  std::uint64_t wanted = task.rank;
  shares_[worker].slot.compare_exchange_strong(wanted, 0);
  enter();
}

void WorkerPool::enter() {
  for (++active_; is_paused_; ++active_) {
    leave();
    for (std::uint64_t last_loop = 0; is_paused_;)
      spin([&] { return !is_paused_ || help_with_loop(0, last_loop); });
  }
}

void WorkerPool::alone(const std::function<void()>& action) {
  for (bool other = false; !is_paused_.compare_exchange_strong(other, true); other = false) checkpoint();
  const std::unique_ptr<std::atomic<bool>, void (*)(std::atomic<bool>*)> resume(
      &is_paused_, [](auto* flag) { *flag = false; });
  while (!spin([&] { return active_ == 1; })) {
  }
  ++pauses_;
  const Serial serial(*this);
  action();
}

void WorkerPool::serve(unsigned worker) {
  std::uint64_t last_loop = 0;
  const auto help = [&] {
    return help_with_loop(worker, last_loop) || help_with_task(worker, kAnyRank) || do_prefault();
  };
  for (Stopwatch idle; !stopping_;) {
    if (spin([&] { return stopping_ || help(); })) idle = {};
    if (idle.seconds() < kSpinSeconds) continue;
    std::unique_lock lock(sleep_mutex_);
    last_loop = state_ >> kSerialShift;
    wake_.wait(lock, [&] {
      someone_sleeps_ = true;
      return state_ >> kSerialShift != last_loop || shares_[worker].slot != kAnyRank || stopping_ ||
             prefault_wanted_;
    });
    idle = {};
  }
}

}  // namespace hashlife

#include "hashing/sharing.hpp"

#include "hashing/leap.hpp"

namespace hashlife {
namespace {

// A "share" is the least work that is worth giving to another thread.
constexpr std::uint64_t kLeastSharesPerPause = 64;
constexpr std::uint64_t kLeastSharesPerCollection = 1 << 14;
constexpr unsigned kHighestShared = 256;  // the other threads have small stacks

}  // namespace

struct Sharing::SharedHalf : WorkerPool::Task {
  Sharing& sharing;
  Recursion::Job job;
  Squares squares;
  std::uint8_t clock;
};

// Each thread holds ids in reserve in each table, which a small cap has no room for.
Sharing::Sharing(Leap& leap, Recursions recursions)
    : leap_(leap),
      pool_(leap.engine.store.pool()),
      least_shared_(leap.engine.tuning.least_shared),
      recursions_(std::move(recursions)),
      has_room_(leap.engine.store.budget().limit() >=
                least_shared_ * pool_.size() * kLeastSharesPerCollection) {}

// A short run is over before a thread could start. And every thread must stop when a table grows, which small
// tables do often, so those pauses are rationed by the work done.
void Sharing::review() {
  is_worth_it_ =
      has_room_ && leap_.engine.work().total >= (pool_.pauses() + 4) * kLeastSharesPerPause * least_shared_;
}

// Threads work in different places, and so need more of the memo at once than one does.
void Sharing::note_collection(std::uint64_t work) {
  if (work <= least_shared_ * kLeastSharesPerCollection) has_room_ = false;
}

std::exception_ptr Sharing::take_failure() {
  has_failed_ = false;
  return std::exchange(failure_, nullptr);
}

template <class Action>
void Sharing::noting_failure(const Action& action) noexcept {
  try {
    if (!has_failed_) action();
  } catch (...) {
    const std::lock_guard lock(mutex_);
    if (!has_failed_) failure_ = std::current_exception();
    has_failed_ = true;
  }
}

bool Sharing::share(Stack& stack, unsigned level, Recursion::Job job, const Squares& squares) {
  const Frame& frame = stack.frames[level];
  if (squares.count < leap_.engine.tuning.narrowest_shared || (stack.worker == 0 && !is_worth_it_) ||
      level > kHighestShared || squares.count * frame.work_for_them < least_shared_ * frame.own_squares) {
    return false;
  }
  const auto take_on = [](WorkerPool::Task& task, unsigned worker) noexcept {
    const auto& half = static_cast<SharedHalf&>(task);
    half.sharing.noting_failure([&] {
      half.sharing.leap_.engine.stacks[worker].clock = half.clock;
      half.sharing.recursions_(worker).solve(half.rank, half.job, half.squares);
    });
  };
  const std::size_t kept = (squares.count + 1) / 2;
  SharedHalf other{
      {level, take_on, stack.asked}, *this, job, squares.part(kept, squares.count - kept), stack.clock};
  if (!pool_.offer(other)) return false;
  Recursion& own = recursions_(stack.worker);
  const bool was_shared = std::exchange(stack.operations.is_shared, true);
  noting_failure([&] { own.solve(level, job, squares.part(0, kept)); });
  const bool is_back = pool_.take_back(other);
  if (!is_back) pool_.wait_for(other, stack.worker, [&] { noting_failure([&] { leap_.poll(stack); }); });
  stack.operations.is_shared = was_shared;
  if (has_failed_) throw Stopped();
  if (is_back) own.solve(level, job, other.squares);
  return true;
}

}  // namespace hashlife

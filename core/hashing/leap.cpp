#include "hashing/leap.hpp"

#include "base/stopwatch.hpp"
#include "tree/root.hpp"

namespace hashlife {
namespace {

constexpr std::uint64_t kSquaresPerPoll = 4096;
constexpr unsigned kLevelsPerStackCheck = 64;
constexpr std::size_t kStackBetweenChecks = std::size_t{256} << 10;
constexpr std::uint64_t kLeastSharesPerCollection = 1 << 14;
constexpr unsigned kHighestShared = 256;  // the other threads have small stacks

// Unwinds the recursion, and never leaves `run`.
struct Stopped : std::exception {};

}  // namespace

struct Leap::SharedHalf : WorkerPool::Task {
  Leap& leader;
  Job job;
  Squares squares;
  std::uint8_t clock;
};

Leap::Leap(Workshop& shop, const BigInt& generations, bool odd, const std::function<bool()>& should_stop)
    : shop_(shop),
      hand_(shop),
      store_(shop.store),
      frames_(shop.frames),
      plan_(generations << shop.program->tick_shift, shop.beat),
      operations_(shop.cpu),
      odd_(odd),
      should_stop_(should_stop),
      full_ticks_{plan_.ticks(kLevel32, Pace::kFull).low_bits(),
                  plan_.ticks(kLevel64, Pace::kFull).low_bits()},
      leader_(*this) {}

Leap::Leap(Leap& leader, Hand& hand)
    : shop_(leader.shop_),
      hand_(hand),
      store_(leader.store_),
      frames_(hand.frames),
      plan_(leader.plan_),
      operations_(hand.cpu),
      odd_(leader.odd_),
      should_stop_(leader.should_stop_),
      full_ticks_(leader.full_ticks_),
      chunk_(leader.chunk_),
      leader_(leader) {
  prepare_frames(leader.levels_);
  hand.cpu.is_shared = true;
}

Root Leap::run(const Root& root) {
  for (int failures = 0;;) {
    const std::uint64_t work_before = shop_.work.total;
    try {
      Root result = store_.hold(attempt(*root));
      shop_.gather();
      return result;
    } catch (const MemoryError&) {
      const std::vector<InHand> in_hand = unwind();
      failures = shop_.work.total == work_before ? failures + 1 : 0;
      if (failures == 4) throw;
      // Threads work in different places, and so need more of the memo at once than a small cap has room for.
      if (shop_.work.total - work_before <= shop_.tuning.least_shared * kLeastSharesPerCollection)
        has_room_to_share_ = false;
      const std::vector<std::size_t> dropped = shop_.memory.make_room(in_hand, failures, shop_.work.total);
      for (std::size_t level = 0; level < std::min(dropped.size(), frames_.size()); ++level)
        frames_[level].stats.collected += dropped[level];
    } catch (const Stopped&) {
      unwind();
      return nullptr;
    } catch (...) {
      unwind();
      throw;
    }
  }
}

void Leap::prepare_frames(std::size_t levels) {
  while (frames_.size() < levels) frames_.emplace_back(store_.budget());
  for (std::size_t level = 0; level < levels; ++level) frames_[level].memos = {};
}

// A short run is over before a thread could start. And every thread must stop when a table grows, which small
// tables do often, so those pauses are rationed by the work done.
bool Leap::is_worth_sharing() const {
  constexpr std::uint64_t kLeastSharesPerPause = 64;
  return has_room_to_share_ &&
         shop_.work.total >= (store_.pool().pauses() + 4) * kLeastSharesPerPause * shop_.tuning.least_shared;
}

Node Leap::attempt(Node root) {
  chunk_ = shop_.memory.chunk();
  clock_ = shop_.memory.clock(shop_.work.total);
  next_poll_ = hand_.own_work + kSquaresPerPoll;
  may_share_ = is_worth_sharing();
  const Node top = padded(store_, root, plan_.top_level(root.level));
  prepare_frames(levels_ = top.level + 3);
  helpers_.clear();
  helpers_.resize(store_.pool().size());
  has_failed_ = false;
  try {
    return trimmed(store_, {top.level - 1, solve_top(top)});
  } catch (...) {
    if (has_failed_) std::rethrow_exception(failure_);
    throw;
  }
}

Id Leap::solve_top(Node top) {
  Half& half = frames_[top.level + 1].four;
  const Id result =
      solve_one(top.level, {Task::kStep, Pace::kRest}, half, store_.children(top.level, top.id));
  half.count = 0;
  return result;
}

Id Leap::solve_one(unsigned level, Job job, Half& half, const Quad& key) {
  solve_half(level, job, half, 1, [&](const Finds& one) { return operations_.find(key, one); });
  return half.result(0);
}

SquareTable& Leap::find_memo(unsigned level, Job job) {
  if (job.task == Task::kStep && job.pace == Pace::kFull) return store_.nodes(level);
  const BigInt ticks = plan_.ticks(job.task == Task::kPair ? level - 1 : level, job.pace);
  const std::lock_guard lock(leader_.mutex_);
  return store_.side_memo(level, job.task, odd_ ? -ticks : ticks);
}

void Leap::solve(unsigned level, Job job, const Squares& squares) {
  if (level % kLevelsPerStackCheck == 0) require_stack(kStackBetweenChecks);
  const std::size_t count = squares.count;
  const Frame& frame = frames_[level];
  if (store_.pool().wants_task(level) && count > 1 && may_share_ && level <= kHighestShared &&
      count * frame.work_for_them >= shop_.tuning.least_shared * frame.own_squares &&
      share(level, job, squares)) {
    return;
  }
  if (count <= chunk_) [[likely]]
    return solve_here(level, job, squares);
  // In halves, so that a thread that falls idle later can still get a large part.
  solve(level, job, squares.part(0, count / 2));
  solve(level, job, squares.part(count / 2, count - count / 2));
}

inline void Leap::solve_here(unsigned level, Job job, const Squares& squares) {
  if (hand_.own_work >= next_poll_) poll();
  const std::uint64_t before = hand_.own_work;
  compute(level, job, squares);
  const std::size_t count = squares.count;
  Frame& frame = frames_[level];
  hand_.own_work += count;
  hand_.work.total += count;
  (job.pace == Pace::kFull || job.pace == Pace::kBeat ? frame.full_steps : hand_.work.on_short_steps) +=
      count;
  frame.stats.computed += count;
  frame.stats.batches += 1;
  frame.own_squares += count;
  frame.work_for_them += hand_.own_work - before;
}

// The first failure of any thread is the leap's. The others then stop.
template <class Action>
void Leap::noting_failure(const Action& action) noexcept {
  try {
    if (!leader_.has_failed_) action();
  } catch (...) {
    const std::lock_guard lock(leader_.mutex_);
    if (!leader_.has_failed_) leader_.failure_ = std::current_exception();
    leader_.has_failed_ = true;
  }
}

void Leap::take_on(const SharedHalf& half) {
  clock_ = half.clock;
  solve(half.rank, half.job, half.squares);
}

bool Leap::share(unsigned level, Job job, const Squares& squares) {
  const auto run = [](WorkerPool::Task& task, unsigned worker) noexcept {
    const auto& half = static_cast<SharedHalf&>(task);
    Leap& leader = half.leader;
    leader.noting_failure([&] {
      std::unique_ptr<Leap>& own = leader.helpers_[worker];
      if (worker > 0 && !own) own = leader.helper(leader.shop_.helpers[worker - 1]);
      (worker > 0 ? *own : leader).take_on(half);
    });
  };
  const std::size_t kept = (squares.count + 1) / 2;
  SharedHalf other{{level, run}, leader_, job, squares.part(kept, squares.count - kept), clock_};
  WorkerPool& pool = store_.pool();
  if (!pool.offer(other)) return false;
  const bool was_shared = std::exchange(hand_.cpu.is_shared, true);
  noting_failure([&] { solve(level, job, squares.part(0, kept)); });
  const bool is_back = pool.take_back(other);
  if (!is_back) pool.wait_for(other, hand_.worker, [&] { noting_failure([&] { poll(); }); });
  hand_.cpu.is_shared = was_shared;
  if (leader_.has_failed_) throw Stopped();
  if (is_back) solve(level, job, other.squares);
  return true;
}

void Leap::solve_leftovers(unsigned level, Job job, Half& half) {
  const Square* const entries = half.table->entries();
  Id* const first = half.claimed.data();
  Id* end = first;
  for (const Id id : std::span(half.ids.data(), half.count)) {
    if (!entries[id].solved()) [[unlikely]]
      *end++ = id;
  }
  if (end == first) return;
  std::sort(first, end);
  solve(level, job, {*half.table, first, static_cast<std::size_t>(std::unique(first, end) - first)});
}

void Leap::compute(unsigned level, Job job, const Squares& squares) {
  if (level == kLevel32) return operations_.step_32(squares, steps(level, job.pace), store_.leaves());
  if (level == kLevel64) return compute_64(job.pace, squares);
  if (job.pace == Pace::kNone) return operations_.centre(squares, store_.nodes(level - 1));
  recurse(level, job.pace, squares);
}

void Leap::compute_64(Pace pace, const Squares& squares) {
  BaseChooser& chooser = hand_.base_chooser;
  const auto compute = [&](bool direct) {
    if (!direct) return recurse(kLevel64, pace, squares);
    operations_.step_64(squares, steps(kLevel64, pace), store_.nodes(kLevel32), store_.leaves());
    hand_.direct_squares += squares.count;
  };
  if (pace != Pace::kFull || shop_.tuning.base_side != 0)
    return compute(pace != Pace::kFull || shop_.tuning.base_side == 64);
  if (chooser.rests(squares.count)) return compute(chooser.direct());
  const Stopwatch clock;
  const std::size_t leaves_before = store_.leaves().size_now();
  compute(chooser.direct());
  chooser.record(squares.count, clock.seconds(), store_.leaves().size_now() - leaves_before);
}

Steps Leap::steps(unsigned level, Pace pace) const {
  const unsigned ticks = pace == Pace::kFull && level <= kLevel64 ? full_ticks_[level - kLevel32]
                                                                  : plan_.ticks(level, pace).low_bits();
  return {shop_.program.get(), ticks >> shop_.program->tick_shift, odd_ && pace != Pace::kFull};
}

void Leap::recurse(unsigned level, Pace pace, const Squares& squares) {
  Frame& frame = frames_[level];
  SquareTable& nodes = store_.nodes(level - 1);
  const auto [first_pace, second_pace] = plan_.halves(level, pace);
  solve_half(level - 1, {Task::kStep, first_pace}, frame.nine, 9 * squares.count,
             [&](const Finds& nine) { return operations_.split(squares, nodes, nine); });
  solve_half(level - 1, {Task::kStep, second_pace}, frame.four, 4 * squares.count,
             [&](const Finds& four) { return operations_.regroup(frame.nine.squares(), four); });
  operations_.join(squares, frame.four.squares(), nodes);
  frame.nine.count = frame.four.count = 0;
}

void Leap::poll() {
  next_poll_ = hand_.own_work + kSquaresPerPoll * (hand_.cpu.is_shared ? 4 : 1);
  if (leader_.has_failed_) throw Stopped();
  if (this != &leader_) return;
  const auto look_round = [&] {
    shop_.gather();
    may_share_ = is_worth_sharing();
    clock_ = shop_.memory.clock(shop_.work.total);
    if (should_stop_()) throw Stopped();
  };
  hand_.cpu.is_shared ? store_.pool().alone(look_round) : look_round();
}

// Gives up every claim of an interrupted leap, and returns the squares that it had in hand.
std::vector<InHand> Leap::unwind() {
  shop_.gather();
  std::vector<InHand> in_hand;
  const auto empty_out = [&](Hand& hand) {
    for (Frame& frame : hand.frames) {
      for (Half* half : {&frame.nine, &frame.four}) {
        if (half->count == 0) continue;
        in_hand.push_back({half->table, {half->ids.data(), std::exchange(half->count, 0)}});
        for (const Id id : in_hand.back().ids) {
          Square& square = (*half->table)[id];
          if (!square.solved()) square.result = Square::kUnknown;
        }
      }
    }
  };
  empty_out(shop_);
  std::ranges::for_each(shop_.helpers, empty_out);
  return in_hand;
}

}  // namespace hashlife

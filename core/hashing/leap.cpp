#include "hashing/leap.hpp"

#include "tree/root.hpp"

namespace hashlife {
namespace {

constexpr std::uint64_t kSquaresPerPoll = 4096;

// Unwinds the recursion, as running out of memory does.
struct ReviewIsDue : std::exception {};

}  // namespace

Leap::Leap(Hashlife& in, Maker maker, const BigInt& generations, bool from_odd,
           const std::function<bool()>& should_stop)
    : engine(in),
      plan(generations << in.program->tick_shift, in.beat),
      odd(from_odd),
      sharing(*this, [this](unsigned worker) -> Recursion& { return recursion_of(worker); }),
      maker_(std::move(maker)),
      should_stop_(should_stop),
      recursions_(in.stacks.size()) {
  recursions_[0] = maker_(*this, engine.stacks[0]);
}

template <class Work>
void Leap::on_all_threads(const Work& work) {
  try {
    work(*recursions_[0]);
  } catch (...) {
    if (const std::exception_ptr first = sharing.take_failure()) std::rethrow_exception(first);
    throw;
  }
}

Root Leap::run(const Root& root) {
  const std::size_t top_level = plan.top_level(root->level);
  Root result;
  try {
    run(top_level, [&] {
      const Node top = padded(engine.store, *root, top_level);
      on_all_threads([&](Recursion& own) {
        result = engine.store.hold(trimmed(engine.store, {top.level - 1, own.solve_top(top)}));
      });
    });
  } catch (const Sharing::Stopped&) {
    return nullptr;
  }
  return result;
}

void Leap::solve(unsigned level, Pace pace, std::span<const Quad> keys, Id* results) {
  if (!keys.empty()) on_all_threads([&](Recursion& own) { own.solve_keys(level, pace, keys, results); });
}

void Leap::run(std::size_t top_level, const std::function<void()>& work_to_do) {
  check_depth(top_level);
  const auto note_dropped = [&](const std::vector<std::size_t>& dropped) {
    std::vector<Frame>& frames = engine.stacks[0].frames;
    for (std::size_t level = 0; level < std::min(dropped.size(), frames.size()); ++level)
      frames[level].stats.collected += dropped[level];
  };
  for (int failures = 0;;) {
    const std::uint64_t work_before = engine.work().total;
    try {
      begin(top_level);
      work_to_do();
      return engine.gather();
    } catch (const MemoryError&) {
      const std::vector<Pending> pending = unwind();
      const std::uint64_t work = engine.work().total;
      failures = work == work_before ? failures + 1 : 0;
      if (failures == 4) throw;
      sharing.note_collection(work - work_before);
      note_dropped(engine.memory.make_room(pending, failures, work));
    } catch (const ReviewIsDue&) {
      const std::vector<Pending> pending = unwind();
      note_dropped(engine.memory.review(pending, engine.work().total));
    } catch (...) {
      unwind();
      throw;
    }
  }
}

void Leap::begin(std::size_t top_level) {
  levels_ = top_level + 3;
  widest_batch_ = engine.memory.widest_batch();
  prepare(engine.stacks[0]);
  look_round();
  for (auto& helper : std::span(recursions_).subspan(1)) helper.reset();
}

void Leap::prepare(Stack& stack) const {
  while (stack.frames.size() < levels_) stack.frames.emplace_back(engine.store.budget());
  for (std::size_t level = 0; level < levels_; ++level) stack.frames[level].memos = {};
  stack.operations.is_shared = stack.worker > 0;
  stack.widest_batch = widest_batch_;
  stack.next_poll = stack.own_work + kSquaresPerPoll;
}

Recursion& Leap::recursion_of(unsigned worker) {
  if (!recursions_[worker]) {
    prepare(engine.stacks[worker]);
    recursions_[worker] = maker_(*this, engine.stacks[worker]);
  }
  return *recursions_[worker];
}

SquareTable& Leap::side_memo(unsigned level, Store::Task task, const BigInt& ticks) {
  const std::lock_guard lock(memos_mutex_);
  // The sign keeps steps from an odd generation in a memo of their own.
  return engine.store.side_memo(level, task, odd ? -ticks : ticks);
}

void Leap::look_round() {
  engine.add_handed_in();
  if (engine.memory.wants_review(engine.work().total)) throw ReviewIsDue();
  sharing.review();
  engine.stacks[0].clock = engine.memory.clock(engine.work().total);
}

void Leap::poll(Stack& stack) {
  stack.next_poll = stack.own_work + kSquaresPerPoll;
  if (sharing.has_failed()) throw Sharing::Stopped();
  if (stack.worker > 0) return engine.hand_in(stack);
  look_round();
  if (should_stop_()) throw Sharing::Stopped();
}

// Gives up every claim of an interrupted leap, and returns the squares that it was working on.
std::vector<Pending> Leap::unwind() {
  engine.gather();
  std::vector<Pending> pending;
  for (Stack& stack : engine.stacks) {
    for (Frame& frame : stack.frames) {
      for (Half* half : {&frame.nine, &frame.four}) {
        if (half->count == 0) continue;
        pending.push_back({half->table, {half->ids.data(), std::exchange(half->count, 0)}});
        for (const Id id : pending.back().ids) {
          Square& square = (*half->table)[id];
          if (!square.solved()) square.result = Square::kUnknown;
        }
      }
    }
  }
  return pending;
}

}  // namespace hashlife

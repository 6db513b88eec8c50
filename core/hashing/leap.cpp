#include "hashing/leap.hpp"

#include <algorithm>

#include "base/stopwatch.hpp"
#include "tree/root.hpp"

namespace hashlife {
namespace {

constexpr std::uint64_t kSquaresPerPoll = 4096;
constexpr unsigned kLevelsPerStackCheck = 64;
constexpr std::size_t kStackBetweenChecks = std::size_t{256} << 10;

// Unwinds the recursion, and never leaves `run`.
struct Stopped : std::exception {};

}  // namespace

Leap::Leap(Workshop& shop, const BigInt& generations, bool odd, const std::function<bool()>& should_stop)
    : shop_(shop),
      store_(shop.store),
      frames_(shop.frames),
      plan_(generations << shop.program->shift, shop.beat),
      operations_(shop.cpu),
      odd_(odd),
      should_stop_(should_stop),
      full_ticks_{plan_.ticks(kLevel32, Pace::kFull).low_bits(),
                  plan_.ticks(kLevel64, Pace::kFull).low_bits()} {}

Root Leap::run(const Root& root) {
  for (int failures = 0;;) {
    const std::uint64_t work_before = shop_.work.total;
    try {
      return store_.hold(attempt(*root));
    } catch (const MemoryError&) {
      const std::vector<InHand> in_hand = unwind();
      failures = shop_.work.total == work_before ? failures + 1 : 0;
      if (failures == 4) throw;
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

Node Leap::attempt(Node root) {
  chunk_ = shop_.memory.chunk();
  clock_ = shop_.memory.clock(shop_.work.total);
  next_poll_ = shop_.work.total + kSquaresPerPoll;
  const Node top = padded(store_, root, plan_.top_level(root.level));
  while (frames_.size() <= top.level + 2) frames_.emplace_back(store_.budget());
  for (unsigned level = 0; level <= top.level + 2; ++level) frames_[level].memos = {};
  return trimmed(store_, {top.level - 1, solve_top(top)});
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
  return store_.side_memo(level, job.task, odd_ ? -ticks : ticks);
}

void Leap::solve(unsigned level, Job job, const Squares& squares) {
  if (level % kLevelsPerStackCheck == 0) require_stack(kStackBetweenChecks);
  const std::size_t count = squares.count;
  if (count > chunk_) [[unlikely]] {
    const std::size_t even_size = (count - 1) / ((count - 1) / chunk_ + 1) + 1;
    for (std::size_t first = 0; first < count; first += even_size)
      solve(level, job, squares.part(first, std::min(even_size, count - first)));
    return;
  }
  if (shop_.work.total >= next_poll_) poll();
  compute(level, job, squares);
  Frame& frame = frames_[level];
  shop_.work.total += count;
  (job.pace == Pace::kFull || job.pace == Pace::kBeat ? frame.full_steps : shop_.work.on_short_steps) +=
      count;
  frame.stats.computed += count;
  frame.stats.batches += 1;
}

void Leap::compute(unsigned level, Job job, const Squares& squares) {
  if (level == kLevel32) return operations_.step_32(squares, steps(level, job.pace), store_.leaves());
  if (level == kLevel64) return compute_64(job.pace, squares);
  if (job.pace == Pace::kNone) return operations_.centre(squares, store_.nodes(level - 1));
  recurse(level, job.pace, squares);
}

void Leap::compute_64(Pace pace, const Squares& squares) {
  BaseChooser& chooser = shop_.base_chooser;
  const auto compute = [&](bool direct) {
    if (!direct) return recurse(kLevel64, pace, squares);
    operations_.step_64(squares, steps(kLevel64, pace), store_.nodes(kLevel32), store_.leaves());
    shop_.direct_squares += squares.count;
  };
  if (pace != Pace::kFull || shop_.tuning.base_side != 0)
    return compute(pace != Pace::kFull || shop_.tuning.base_side == 64);
  if (chooser.rests(squares.count)) return compute(chooser.direct());
  const Stopwatch clock;
  const std::size_t leaves_before = store_.leaves().size();
  compute(chooser.direct());
  chooser.record(squares.count, clock.seconds(), store_.leaves().size() - leaves_before);
}

Steps Leap::steps(unsigned level, Pace pace) const {
  const unsigned ticks =
      pace == Pace::kFull ? full_ticks_[level - kLevel32] : plan_.ticks(level, pace).low_bits();
  return {shop_.program.get(), ticks >> shop_.program->shift, odd_ && pace != Pace::kFull};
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
  next_poll_ = shop_.work.total + kSquaresPerPoll;
  clock_ = shop_.memory.clock(shop_.work.total);
  if (should_stop_()) throw Stopped();
}

// Gives up every claim of an interrupted leap, and returns the squares that it had in hand.
std::vector<InHand> Leap::unwind() {
  std::vector<InHand> in_hand;
  for (Frame& frame : frames_) {
    for (Half* half : {&frame.nine, &frame.four}) {
      if (half->count == 0) continue;
      in_hand.push_back({half->table, {half->ids.data(), std::exchange(half->count, 0)}});
      for (const Id id : in_hand.back().ids) {
        Square& square = (*half->table)[id];
        if (!square.solved()) square.result = Square::kUnknown;
      }
    }
  }
  return in_hand;
}

}  // namespace hashlife

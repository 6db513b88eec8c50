#include "hashing/recursion.hpp"

#include "base/stopwatch.hpp"
#include "hashing/leap.hpp"

namespace hashlife {

Recursion::Recursion(Leap& leap, Stack& stack)
    : leap_(leap),
      engine_(leap.engine),
      store_(engine_.store),
      program_(*engine_.program),
      plan_(leap.plan),
      stack_(stack),
      frames_(stack.frames),
      operations_(stack.operations),
      full_ticks_{plan_.ticks(kLevel32, Pace::kFull).low_bits(),
                  plan_.ticks(kLevel64, Pace::kFull).low_bits()} {}

Id Recursion::solve_top(Node top) {
  Id result = 0;
  solve_keys(top.level, Pace::kRemainder, std::array{store_.children(top.level, top.id)}, &result);
  return result;
}

void Recursion::solve_keys(unsigned level, Pace pace, std::span<const Quad> keys, Id* results) {
  Half& half = frames_[level + 1].four;
  solve_half(level, {Task::kStep, pace}, half, keys.size(),
             [&](const Finds& finds) { return operations_.find(keys, finds); });
  for (std::size_t i = 0; i < keys.size(); ++i) results[i] = half.result(i);
  half.count = 0;
}

Id Recursion::solve_one(unsigned level, Job job, Half& half, const Quad& key) {
  solve_half(level, job, half, 1, [&](const Finds& one) { return operations_.find({&key, 1}, one); });
  return half.result(0);
}

void Recursion::solve(unsigned level, Job job, const Squares& squares) {
  constexpr unsigned kLevelsPerStackCheck = 64;
  if (level % kLevelsPerStackCheck == 0) require_stack(std::size_t{256} << 10);
  const std::size_t count = squares.count;
  if (store_.pool().wants_task(level, stack_.asked) && leap_.sharing.share(stack_, level, job, squares))
    return;
  if (count > stack_.widest_batch) [[unlikely]] {
    // In halves, so that a thread that falls idle later can still get a large part.
    solve(level, job, squares.part(0, count / 2));
    return solve(level, job, squares.part(count / 2, count - count / 2));
  }
  if (stack_.own_work >= stack_.next_poll) leap_.poll(stack_);
  const std::uint64_t before = stack_.own_work;
  compute(level, job, squares);
  stack_.count(level, job.pace, count, before);
}

void Recursion::compute(unsigned level, Job job, const Squares& squares) {
  if (level == kLevel32) return operations_.step_32(squares, steps(level, job.pace), store_.leaves());
  if (level == kLevel64) return compute_64(job.pace, squares);
  if (job.pace == Pace::kNone) return operations_.centre(squares, store_.nodes(level - 1));
  recurse(level, job.pace, squares);
}

void Recursion::recurse(unsigned level, Pace pace, const Squares& squares) {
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

// The kernel can step these whole, or their 32x32 parts: see base_chooser.hpp.
void Recursion::compute_64(Pace pace, const Squares& squares) {
  BaseChooser& chooser = stack_.base_chooser;
  const auto compute = [&](bool direct) {
    if (!direct) return recurse(kLevel64, pace, squares);
    operations_.step_64(squares, steps(kLevel64, pace), store_.nodes(kLevel32), store_.leaves());
    stack_.direct_squares += squares.count;
  };
  if (pace != Pace::kFull || engine_.tuning.base_side != 0)
    return compute(pace != Pace::kFull || engine_.tuning.base_side == 64);
  if (chooser.rests(squares.count)) return compute(chooser.direct());
  const Stopwatch clock;
  const std::size_t leaves_before = store_.leaves().size_now();
  compute(chooser.direct());
  chooser.record(squares.count, clock.seconds(), store_.leaves().size_now() - leaves_before);
}

Steps Recursion::steps(unsigned level, Pace pace) const {
  const unsigned ticks = pace == Pace::kFull && level <= kLevel64 ? full_ticks_[level - kLevel32]
                                                                  : plan_.ticks(level, pace).low_bits();
  return {&program_, ticks >> program_.tick_shift, leap_.odd && pace != Pace::kFull};
}

// The results of full steps are kept beside the nodes, and serve every leap. Others have tables of their own.
SquareTable& Recursion::find_memo(unsigned level, Job job) {
  if (job.task == Task::kStep && job.pace == Pace::kFull) return store_.nodes(level);
  return leap_.side_memo(level, job.task, plan_.ticks(job.task == Task::kPair ? level - 1 : level, job.pace));
}

// Squares that another thread has claimed are left until last. Any that is still unsolved then is solved
// twice, which costs no more than waiting for it.
void Recursion::solve_leftovers(unsigned level, Job job, Half& half) {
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

}  // namespace hashlife

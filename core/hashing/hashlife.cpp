#include "hashing/hashlife.hpp"

namespace hashlife {

Hashlife::Hashlife(Store& in, Tuning how) : store(in), tuning(how), memory(in, how.least_epoch) {
  stacks.reserve(in.pool().size());
  while (stacks.size() < in.pool().size()) stacks.emplace_back(in.pool(), stacks.size());
}

void Hashlife::gather() {
  const auto move = [](std::uint64_t& from, std::uint64_t& to) { to += std::exchange(from, 0); };
  Stack& first = stacks[0];
  add_handed_in();
  for (Stack& helper : std::span(stacks).subspan(1)) {
    if (std::exchange(helper.gathered_at, helper.own_work) == helper.own_work) continue;
    first.work += std::exchange(helper.work, {});
    move(helper.direct_squares, first.direct_squares);
    move(helper.passing_pairs, first.passing_pairs);
    for (std::size_t level = 0; level < helper.frames.size(); ++level) {
      Frame& frame = helper.frames[level];
      move(frame.full_steps, first.frames[level].full_steps);
      for (const auto count : {&LevelStats::lookups, &LevelStats::computed, &LevelStats::batches})
        move(frame.stats.*count, first.frames[level].stats.*count);
    }
  }
}

void Hashlife::hand_in(Stack& helper) {
  const std::lock_guard lock(handed_in_mutex_);
  handed_in_ += std::exchange(helper.work, {});
}

void Hashlife::add_handed_in() {
  const std::lock_guard lock(handed_in_mutex_);
  work() += std::exchange(handed_in_, {});
}

void Hashlife::inspect(const std::function<void()>& look) {
  const auto gather_and_look = [&] {
    gather();
    look();
  };
  stacks[0].operations.is_shared ? store.pool().alone(gather_and_look) : gather_and_look();
}

void Hashlife::use(const std::shared_ptr<const Program>& next) {
  if (program && program->rule.acts_like(next->rule)) return;
  store.forget_results();
  program = next;
  for (Stack& stack : stacks)
    stack.base_chooser = BaseChooser(program->stepping == Program::Stepping::kCellByCell);
  beat = {};
}

void Hashlife::set_beat(std::uint64_t generations) {
  // The memo's steps of a rule that strobes start from even generations.
  const std::uint64_t least =
      (generations >> std::countr_zero(generations)) * (program->rule.strobes() ? 2 : 1);
  const Beat next = Beat::of(least << program->tick_shift);
  if (next == beat) return;
  store.forget_full_steps(
      std::min(next.is_plain() ? beat.level : next.level, beat.is_plain() ? next.level : beat.level));
  beat = next;
}

Stats Hashlife::stats() const {
  const Budget& budget = store.budget();
  Stats stats{{},
              "",
              store.pool().size(),
              memory.collections(),
              totals().direct_squares,
              budget.used(),
              budget.peak(),
              budget.limit(),
              layered_leaps,
              0,
              beat.ticks >> std::countr_zero(beat.ticks)};
  stats.serial_seconds = store.pool().serial_seconds();
  for (unsigned level = kLeafLevel; level <= store.top_level(); ++level) {
    LevelStats row = level < totals().frames.size() ? totals().frames[level].stats : LevelStats{};
    row.level = level;
    row.nodes = store.size(level) - 1;
    stats.levels.push_back(row);
  }
  return stats;
}

}  // namespace hashlife

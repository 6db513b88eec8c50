#include "hashing/workshop.hpp"

namespace hashlife {

void Workshop::use(const std::shared_ptr<const Program>& next) {
  if (program && program->rule.acts_like(next->rule)) return;
  store.forget_results();
  program = next;
  base_chooser = BaseChooser(program->stepping == Program::Stepping::kCellByCell);
  beat = {};
  found_beat = 1;
}

void Workshop::set_beat(std::uint64_t generations) {
  // The memo's steps of a rule that strobes start from even generations.
  const std::uint64_t least =
      (generations >> std::countr_zero(generations)) * (program->rule.strobes() ? 2 : 1);
  const Beat next = Beat::of(least << program->shift);
  if (next == beat) return;
  store.forget_full_steps(
      std::min(next.is_plain() ? beat.level : next.level, beat.is_plain() ? next.level : beat.level));
  beat = next;
}

Stats Workshop::stats() const {
  const MemoryBudget& budget = store.budget();
  Stats stats{{},
              "",
              store.pool().size(),
              memory.collections(),
              direct_squares,
              budget.used(),
              budget.peak(),
              budget.limit(),
              layered_leaps};
  for (unsigned level = kLeafLevel; level <= store.top_level(); ++level) {
    LevelStats row = level < frames.size() ? frames[level].stats : LevelStats{};
    row.level = level;
    row.nodes = store.size(level) - 1;
    stats.levels.push_back(row);
  }
  return stats;
}

}  // namespace hashlife

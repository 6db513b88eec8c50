#include "hashing/workshop.hpp"

namespace hashlife {

void Workshop::use(const std::shared_ptr<const Program>& next) {
  if (program && program->rule.acts_like(next->rule)) return;
  store.forget_results();
  program = next;
  base_chooser = BaseChooser(*program);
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

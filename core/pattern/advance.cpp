#include "pattern/shared.hpp"
#include "plain/plain.hpp"

namespace hashlife {
namespace {

Pattern advance_plainly(const Pattern& start, const BigInt& generations, const Control& control) {
  constexpr std::size_t kCellsPerReport = 1'000'000;
  const BigInt end = start.generation() + generations;
  std::vector<Cell> cells = start.state_cells();
  std::size_t unreported = 0;
  for (BigInt generation = start.generation(); generation < end && !cells.empty(); generation += 1) {
    check_stop(start);
    // The plain stepper's lists are not in the tables, but they are held to the same cap.
    with_store(start, [&](Store& store) {
      const std::size_t needed = cells.size() * sizeof(Cell) * (!start.rule().many_states() ? 8 : 20);
      if (needed <= store.budget().room()) return;
      throw MemoryError("out of memory: the plain stepper needs about " + size_text(needed));
    });
    cells = plain_step_states(cells, start.rule(), generation, [&] { check_stop(start); });
    unreported += cells.size();
    if (control.reached && unreported >= kCellsPerReport) {
      control.reached(with_cells(start, cells).with_generation(generation + 1));
      unreported = 0;
    }
  }
  return with_cells(start, cells).with_generation(end);
}

}  // namespace

void Control::check() const {
  if (should_stop && should_stop()) throw Cancelled();
}

Pattern Pattern::advance(const BigInt& generations, const Control& control) const {
  if (generations.is_negative())
    throw InputError("cannot run backwards: " + generations.to_string() + " generations");
  if (generations.bit_length() + 3 > Store::kMostLevels) {
    throw InputError("beyond the depth limit: a jump must be shorter than 2^" +
                     std::to_string(Store::kMostLevels - 3) + " generations");
  }
  const Access access(*this, control);
  Universe::Core& core = *data_->universe.core_;
  if (core.engines.kind == EngineKind::kPlain) {
    if (core.engines.device.is_demanded())
      core.engines.device.note("the plain stepper runs only on the processor");
    return advance_plainly(*this, generations, control);
  }
  const auto pattern_at = [&](const Moment& moment) {
    return Access::with_root(*this, moment.root, moment.generation);
  };
  Driver driver(core.engines, rule(),
                {[&] { access.budget().check(); },
                 [&](const Moment& moment) {
                   if (control.reached) control.reached(pattern_at(moment));
                 }});
  return pattern_at(driver.advance({data_->cells->root, generation()}, generations));
}

}  // namespace hashlife

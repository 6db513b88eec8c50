#include "metacell/stepper.hpp"

namespace hashlife::metacell {

void State::drop_machine() {
  past_work = work();
  position.reset();
  machine.reset();
}

void State::add_to(Stats& stats) const {
  stats.metacell_leaps = leaps;
  stats.metacell_failures = failures;
  if (!machine) return;
  stats.metacell_side = std::uint64_t{1} << machine->lattice.level;
  stats.metacell_period = machine->lattice.period;
  const Hashlife& slow = machine->slow_engine();
  const Stats own = slow.stats();
  stats.collections += own.collections;
  stats.memory_wanted = std::max(stats.memory_wanted, slow.memory.memory_wanted());
  // A square of tiles is counted with the squares of cells that are as large.
  for (const LevelStats& more : own.levels) {
    const unsigned level = more.level - kTileBits + machine->lattice.level;
    while (stats.levels.back().level < level) stats.levels.push_back({stats.levels.back().level + 1});
    for (const auto count : {&LevelStats::nodes, &LevelStats::lookups, &LevelStats::computed,
                             &LevelStats::batches, &LevelStats::collected})
      stats.levels[level - kLeafLevel].*count += more.*count;
  }
}

MetacellStepper::MetacellStepper(Hashlife& engine, std::shared_ptr<const Program> program, Slicer& slicer,
                                 State& state, std::uint64_t patience)
    : HashlifeStepper(engine, std::move(program), slicer), state_(state), patience_(patience) {}

Moment MetacellStepper::advance(const Turn& turn) {
  engine_.use(program_);
  if (state_.machine && !state_.program->rule.acts_like(program_->rule)) state_.drop_machine();
  const auto work = [&] { return engine_.work().total + state_.work(); };
  const std::uint64_t before = work();
  try {
    if (!state_.machine) build_machine(turn, [&] { return !turn.report({}); });
    return advance_machine(turn);
  } catch (const Sharing::Stopped&) {
    return turn.from;
  } catch (const Unproved&) {     // NOLINT(bugprone-empty-catch)
  } catch (const MemoryError&) {  // NOLINT(bugprone-empty-catch): Hashlife needs less
  }
  constexpr std::uint64_t kLeastLoss = 1024;
  state_.rests_until = engine_.work().total + patience_ * (work() - before + kLeastLoss);
  ++state_.attempts;
  state_.failures += state_.machine ? 1 : 0;
  state_.drop_machine();
  return turn.from;
}

void MetacellStepper::build_machine(const Turn& turn, const std::function<bool()>& should_stop) {
  engine_.set_beat(turn.beat);
  const std::optional<Lattice> lattice = find_lattice(engine_, turn.from, state_.attempts, should_stop);
  if (!lattice) throw Unproved();
  state_.machine = std::make_unique<Machine>(engine_, *lattice);
  state_.program = program_;
  state_.beat = turn.beat;
}

Moment MetacellStepper::advance_machine(Turn turn) {
  turn.beat = state_.beat;
  engine_.set_beat(turn.beat);
  const Lattice& lattice = state_.machine->lattice;
  std::optional<State::Position>& position = state_.position;
  if (position && (*position->delivered.root != *turn.from.root ||
                   position->delivered.generation != turn.from.generation))
    position.reset();
  if (!position) {
    const BigInt lead = (lattice.start - turn.from.generation) % lattice.period;
    if (turn.most < lead + lattice.period) return HashlifeStepper::advance(turn);
    const Root root = leap(turn.from, lead, [&] { return !turn.report({}); });
    if (!root) return turn.from;
    position = {{state_.machine->tiles_of(root), turn.from.generation + lead}, turn.from};
    periods_.reset();
  }
  State::Position& now = *position;
  const BigInt whole = (turn.from.generation + turn.most - now.tiles.generation) / lattice.period;
  return whole > 0 ? leap_periods(turn, whole, now) : now.delivered = HashlifeStepper::advance(turn);
}

Moment MetacellStepper::leap_periods(const Turn& turn, const BigInt& most_periods, State::Position& now) {
  Machine& machine = *state_.machine;
  Moment& tiles = now.tiles;
  Slicer& slicer = periods_ ? *periods_ : periods_.emplace(most_periods);
  const BigInt periods = slicer.next(most_periods);
  const BigInt end = tiles.generation + periods * machine.lattice.period;
  const double length = (end - turn.from.generation).to_double();
  const Work before = machine.slow_engine().work();
  const Root later = machine.leap(tiles.root, periods, [&] {
    if (!turn.report({0, length})) return true;
    if (!slicer.overruns(machine.slow_engine().work() - before)) return false;
    slicer.shorten(periods);
    return true;
  });
  const Root cells = machine.cells_of(later);
  slicer.record(most_periods - periods, machine.slow_engine().work() - before, later->level);
  tiles = {later, end};
  now.delivered = {cells, end};
  ++state_.leaps;
  turn.report({length});
  return {cells, end};
}

}  // namespace hashlife::metacell

#include "drive/metacell_scout.hpp"

namespace hashlife {
namespace {

// In squares computed.
constexpr std::uint64_t kWorkBetweenLooks = std::uint64_t{1} << 22;
constexpr double kWorkOfATrial = 1 << 23;
constexpr std::uint64_t kWorkOfALongRun = std::uint64_t{1} << 25;
constexpr std::uint64_t kWorkWhileHopeful = std::uint64_t{1} << 27;

constexpr double kManyTiles = 1 << 16;
constexpr int kFewPeriods = 16;
constexpr double kSmallShare = 1.0 / 32;

}  // namespace

Outlook MetacellScout::for_metacells(const Hashlife& engine, const metacell::State& state, const Turn& turn,
                                     const Scheduler& scheduler) {
  const std::uint64_t work = engine.work().total;
  hashlife_rate_ = scheduler.rate();
  if (work >= next_look_) {
    next_look_ = work + kWorkBetweenLooks;
    if (!tiles_) seen_since_ = work;
    tiles_ = metacell::sight_tiles(engine.store, *turn.from.root, *engine.program);
  }
  if (!tiles_) return Outlook::none();
  const BigInt period = state.machine ? state.machine->lattice.period : BigInt::power_of_two(tiles_->level);
  if (turn.most < period * kFewPeriods) return Outlook::none();
  const bool is_long = work - seen_since_ >= kWorkOfALongRun ||
                       turn.most.to_double() > kFewPeriods * scheduler.seconds() * scheduler.rate();
  const bool is_hopeful = tiles_->tiles >= kManyTiles && is_long && work - seen_since_ < kWorkWhileHopeful;
  return {is_hopeful ? 1 : kSmallShare, scheduler.seconds() * kWorkOfATrial / static_cast<double>(work)};
}

Outlook MetacellScout::for_hashlife(const Scheduler& scheduler) const {
  constexpr double kClearLead = 4;
  return scheduler.rate() > kClearLead * hashlife_rate_ ? Outlook::none() : Outlook{kSmallShare, 1};
}

}  // namespace hashlife

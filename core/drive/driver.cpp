#include "drive/driver.hpp"

#include "base/text.hpp"
#include "opencl/device_tiles.hpp"
#include "opencl/kernel_source.hpp"
#include "tiles/fields.hpp"
#include "tiles/tiles.hpp"

namespace hashlife {
namespace {

// A jump must have taken so long before a GPU is started unasked.
constexpr double kSecondsBeforeDevice = 1;

bool has_tiles(const Rule& rule) { return Tiles::can_run(rule) || rule.is_wide(); }

std::string engine_refusal(EngineKind kind, const Rule& rule) {
  const std::string instead = "; use the engine auto or hashlife";
  if (kind == EngineKind::kStream) {
    return "the stream engine needs two states, range 1 and a background that does not flip, which " +
           rule.name() + " does not have" + instead;
  }
  if (kind == EngineKind::kMetacell)
    return "the metacell engine needs two states, which " + rule.name() + " does not have" + instead;
  if (!has_tiles(rule)) return "the tile engine cannot run the rule " + rule.name() + instead;
  return "the tile engine takes patterns up to 2^" + std::to_string(kWidestFieldBits) + " cells wide" +
         instead;
}

}  // namespace

EngineKind engine_named(std::string_view name) {
  const std::vector<std::string_view> names = words("auto hashlife plain stream tiles metacell");
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return static_cast<EngineKind>(found - names.begin());
  throw InputError("the engine " + in_quotes(name) +
                   " is not one of auto, hashlife, plain, stream, tiles, metacell");
}

std::shared_ptr<const Program> Engines::program_for(const Rule& rule) {
  if (!last_program || !last_program->rule.acts_like(rule))
    last_program = std::make_shared<Program>(rule, kernel);
  return last_program;
}

Driver::Driver(Engines& engines, const Rule& rule, Observer observer)
    : engines_(engines),
      store_(engines.hashlife.store),
      scheduler_(engines.scheduler),
      rule_(rule),
      open_rule_(rule.on({})),
      observer_(std::move(observer)),
      program_(engines.program_for(rule)),
      chaos_scout_(store_) {
  std::ranges::transform(kSteppers, steppers_.begin(),
                         [&](Listing listing) { return make_stepper(listing); });
  // A memo lasts from one jump to the next, and so does its lead. Tiles do not.
  if (kSteppers[scheduler_.worker()].kind == EngineKind::kTiles) scheduler_.give_lead(0);
  last_leader_ = scheduler_.leader();
  if (!engines.hashlife.program || !engines.hashlife.program->rule.acts_like(rule)) engines.beat_finder = {};
}

// Null if it cannot run the rule, or its device is not ready.
std::unique_ptr<Stepper> Driver::make_stepper(Listing listing) {
  if (listing.on_device) {
    if (!device_) return nullptr;
    if (listing.kind == EngineKind::kHashlife)
      return std::make_unique<DeviceHashlife>(store_, device_->memo, slicer_);
    const auto load = [this](const FieldStepper::Start& start) {
      return load_device_tiles(store_, device_->device, start);
    };
    return std::make_unique<FieldStepper>(store_, load, engines_.tile_steps);
  }
  if (listing.kind == EngineKind::kHashlife)
    return std::make_unique<HashlifeStepper>(engines_.hashlife, program_, slicer_);
  if (listing.kind == EngineKind::kStream)
    return std::make_unique<StreamStepper>(engines_.hashlife, program_, slicer_);
  if (listing.kind == EngineKind::kMetacell) {
    if (rule_.grid().bounded()) return nullptr;
    return std::make_unique<metacell::MetacellStepper>(engines_.hashlife, program_, slicer_,
                                                       engines_.metacells,
                                                       engines_.kind == EngineKind::kMetacell ? 2 : 32);
  }
  if (!has_tiles(rule_)) return nullptr;
  const auto load = [this](const FieldStepper::Start& start) { return load_field(store_, *program_, start); };
  return std::make_unique<FieldStepper>(store_, load, engines_.tile_steps);
}

bool Driver::stays_on_processor() const {
  return engines_.kind == EngineKind::kStream || engines_.kind == EngineKind::kMetacell;
}

void Driver::seek_device() {
  DeviceKeeper& keeper = engines_.device;
  if (device_) return;
  if (keeper.is_demanded()) {
    if (stays_on_processor()) {
      return keeper.note(std::string("the ") +
                         (engines_.kind == EngineKind::kStream ? "stream" : "metacell") +
                         " engine runs only on the processor");
    }
    if (!runs_on_devices(rule_))
      return keeper.note(
          "the rule " + open_rule_.name() +
          " runs only on the processor: a device takes two states and Generations, at range 1");
    keeper.start(rule_);
  }
  device_ = keeper.ready_for(rule_, keeper.is_demanded() ? observer_.poll : nullptr);
  for (std::size_t i = 0; i < kSteppers.size(); ++i) {
    if (kSteppers[i].on_device) steppers_[i] = make_stepper(kSteppers[i]);
  }
}

Moment Driver::advance(Moment from, const BigInt& generations) {
  if (rule_.grid().bounded()) return advance_bounded(std::move(from), generations);
  return in_slices(rule_, std::move(from), generations);
}

// The user's choice of engine holds on the open plane. Only tiles know of edges.
Driver::Choices Driver::choices_for(const Rule& rule, Node root, bool is_surrounded) const {
  // Tiles would pay for each copy of a surrounded pattern, and a very deep tree is slow to measure for them.
  const bool is_for_hashing = is_surrounded || root.level > 2 * kWidestFieldBits;
  Choices choices;
  Choices on_device;
  for (std::size_t i = 0; i < kSteppers.size(); ++i) {
    const EngineKind kind = kSteppers[i].kind;
    const bool is_optional =
        engines_.kind == EngineKind::kAuto && (kind != EngineKind::kTiles || !is_for_hashing);
    // Hashlife stands in while there is no lattice.
    const bool is_stand_in = engines_.kind == EngineKind::kMetacell && i == 0 && !rule.many_states();
    choices[i] = (is_optional || is_stand_in || engines_.kind == kind || rule.grid().bounded()) &&
                 !given_up_[i] && steppers_[i] && steppers_[i]->suits(rule, root);
    on_device[i] = choices[i] && kSteppers[i].on_device;
  }
  return engines_.device.is_demanded() && on_device.any() ? on_device : choices;
}

std::uint64_t Driver::beat() const {
  if (engines_.kind == EngineKind::kStream) return 1;
  return engines_.hashlife.tuning.beat > 0 ? engines_.hashlife.tuning.beat : engines_.beat_finder.beat();
}

Outlook Driver::outlook_of(std::size_t index, const Turn& turn) {
  using enum EngineKind;
  const Listing rival = kSteppers[index];
  Listing leader = kSteppers[scheduler_.leader()];
  const metacell::State& metacells = engines_.metacells;
  if (engines_.kind == kMetacell) return rival.kind == kMetacell ? Outlook::sure() : Outlook::none();
  if (rival.kind == kMetacell) {
    if (engines_.hashlife.program != program_) return Outlook::none();
    return engines_.metacell_scout.for_metacells(engines_.hashlife, metacells, turn, scheduler_);
  }
  if (leader.kind == kMetacell) {
    // On less than a period it is Hashlife.
    const bool is_hashlife = metacells.machine && turn.most < metacells.machine->lattice.period;
    if (index == 0 && !is_hashlife) return engines_.metacell_scout.for_hashlife(scheduler_);
    if (index == 0 || !is_hashlife) return Outlook::none();
    leader.kind = kHashlife;
  }
  // Across devices only like is tried against like, and nothing can be foreseen.
  if (rival.on_device != leader.on_device)
    return rival.kind == (leader.kind == kStream ? kHashlife : leader.kind) ? Outlook{} : Outlook::none();
  if (rival.kind == kTiles)
    return chaos_scout_.for_tiles(turn, scheduler_.rate(), scheduler_.is_beaten(index), rival.on_device);
  if (leader.kind == kTiles)
    return rival.kind == kHashlife ? chaos_scout_.for_hashlife(turn, scheduler_.rate()) : Outlook::none();
  Hashlife& engine = engines_.hashlife;
  // Layers do not keep a beat.
  const BigInt leap = beat() == 1 && engine.program == program_ ? slicer_.next(turn.most) : 0;
  if (rival.kind == kHashlife) return engines_.stream_scout.for_hashlife(engine, leap);
  Outlook outlook = engines_.stream_scout.for_streams(engine, *turn.from.root, leap, scheduler_.seconds());
  if (2 * leap >= turn.most) outlook.price *= 2;  // little of the jump is left to repay the change
  return outlook;
}

void Driver::review(Choices choices, const Turn& turn) {
  const bool is_learning =
      kSteppers[scheduler_.worker()].kind == EngineKind::kMetacell && engines_.metacells.machine;
  if (engines_.hashlife.program == program_ && engines_.hashlife.tuning.beat == 0 && !is_learning &&
      engines_.kind != EngineKind::kStream)
    engines_.beat_finder.review(engines_.hashlife, *turn.from.root);
  if (!device_ && !stays_on_processor() && jump_.seconds() > kSecondsBeforeDevice)
    engines_.device.start(rule_);
  scheduler_.review(
      [&](std::size_t rival) { return choices[rival] ? outlook_of(rival, turn) : Outlook::none(); });
}

void Driver::record(const Cost& cost) {
  const double seconds = std::exchange(unrecorded_, {}).seconds();
  const bool is_leading = scheduler_.worker() == scheduler_.leader();
  scheduler_.record(seconds, cost.generations, cost.under_way);
  const std::size_t former = std::exchange(last_leader_, scheduler_.leader());
  const bool has_changed = former != last_leader_;
  if (has_changed && steppers_[former]) steppers_[former]->release();
  if (has_changed) chaos_scout_.restart();
  if (has_changed || is_leading) chaos_scout_.record(cost, seconds);
}

Moment Driver::take_turn(Choices choices, Turn turn) {
  if (!choices[scheduler_.worker()]) {
    std::size_t next = choices[scheduler_.leader()] ? scheduler_.leader() : 0;
    while (!choices[next]) ++next;
    scheduler_.give_lead(next);
  }
  retrying(store_, [&] { review(choices, turn); });
  const std::size_t worker = scheduler_.worker();
  if (choices.count() > 1) turn.seconds = scheduler_.slice_seconds();
  turn.beat = beat();
  bool has_landed = false;
  turn.report = [&](const Cost& cost) {
    observer_.poll();
    if (scheduler_.worker() != worker) return false;
    record(cost);
    // Only a slice's first leap can be broken off at no cost: what it has found stays in the memo.
    has_landed = has_landed || cost.generations > 0;
    if (cost.under_way > 0 && !has_landed) review(choices, turn);
    return scheduler_.worker() == worker && beat() == turn.beat;
  };
  unrecorded_ = {};
  try {
    Moment reached = steppers_[worker]->advance(turn);
    scheduler_.end_slice();
    return reached;
  } catch (const MemoryError&) {
    // Hashlife needs the least.
    if (kSteppers[worker].kind != EngineKind::kTiles || !(choices[0] || kSteppers[worker].on_device)) throw;
    given_up_.set(worker);
  } catch (const DeviceError& error) {
    for (std::size_t i = 0; i < kSteppers.size(); ++i) {
      if (kSteppers[i].on_device) steppers_[i] = nullptr;
    }
    engines_.device.give_up(error);
  }
  return turn.from;
}

Moment Driver::in_slices(const Rule& rule, Moment from, const BigInt& generations, bool is_surrounded) {
  const BigInt end = from.generation + generations;
  slicer_ = Slicer(generations);
  while (from.generation < end && from.root->id != 0) {
    observer_.poll();
    seek_device();
    const Choices choices = retrying(store_, [&] { return choices_for(rule, *from.root, is_surrounded); });
    if (choices.none() && rule.grid().bounded()) return from;
    if (choices.none()) throw InputError(engine_refusal(engines_.kind, rule));
    const BigInt before = from.generation;
    from = take_turn(choices, {rule, from, end - before});
    if (!is_surrounded && from.generation != before) observer_.reached(from);
  }
  return {from.root, end};
}

}  // namespace hashlife

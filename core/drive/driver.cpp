#include "drive/driver.hpp"

#include "base/text.hpp"
#include "tiles/tile_stepper.hpp"
#include "tiles/trees.hpp"
#include "tiles/wide_stepper.hpp"

namespace hashlife {
namespace {

std::string engine_refusal(EngineKind kind, const Rule& rule) {
  const std::string instead = "; use the engine auto or hashlife";
  if (kind == EngineKind::kStream) {
    return "the stream engine needs two states, range 1 and a background that does not flip, which " +
           rule.name() + " does not have" + instead;
  }
  if (!Tiles::can_run(rule) && !rule.is_wide())
    return "the tile engine cannot run the rule " + rule.name() + instead;
  return "the tile engine takes patterns up to 2^" + std::to_string(kWidestTiledBits) + " cells wide" +
         instead;
}

}  // namespace

EngineKind engine_named(std::string_view name) {
  const std::vector<std::string_view> names = words("auto hashlife plain stream tiles");
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return static_cast<EngineKind>(found - names.begin());
  throw InputError("the engine " + in_quotes(name) + " is not one of auto, hashlife, plain, stream, tiles");
}

std::shared_ptr<const Program> Engines::program_for(const Rule& rule) {
  if (!last_program || !last_program->rule.acts_like(rule))
    last_program = std::make_shared<Program>(rule, kernel);
  return last_program;
}

Driver::Driver(Engines& engines, const Rule& rule, Observer observer)
    : engines_(engines),
      store_(engines.workshop.store),
      rule_(rule),
      open_rule_(rule.on({})),
      observer_(std::move(observer)),
      program_(engines.program_for(rule)) {
  steppers_.push_back(
      {EngineKind::kTiles, std::make_unique<TileStepper>(
                               store_, *program_, engines.tile_steps, engines.kind == EngineKind::kTiles,
                               [this](const BigInt& left) { return slicer_.next(left); })});
  if (rule.is_wide()) {
    steppers_.push_back(
        {EngineKind::kTiles, std::make_unique<WideStepper>(store_, *program_, engines.tile_steps,
                                                           engines.kind == EngineKind::kTiles)});
  }
  steppers_.push_back(
      {EngineKind::kStream, std::make_unique<StreamStepper>(engines.workshop, program_, slicer_)});
  steppers_.push_back(
      {EngineKind::kHashlife, std::make_unique<HashlifeStepper>(engines.workshop, program_, slicer_)});
}

Moment Driver::advance(Moment from, const BigInt& generations) {
  if (rule_.grid().bounded()) return advance_bounded(std::move(from), generations);
  return in_slices(rule_, std::move(from), generations);
}

// The user's choice holds on the open plane. Only one stepper knows of edges.
std::vector<Stepper*> Driver::suited_to(const Rule& rule, Node root) const {
  std::vector<Stepper*> suited;
  for (const auto& [kind, stepper] : steppers_) {
    const bool is_allowed =
        engines_.kind == EngineKind::kAuto || engines_.kind == kind || rule.grid().bounded();
    if (is_allowed && stepper->suits(rule, root)) suited.push_back(stepper.get());
  }
  return suited;
}

void Driver::review_beat(Node pattern) {
  if (engines_.workshop.program == program_ && engines_.kind != EngineKind::kStream)
    engines_.beat_finder.review(engines_.workshop, pattern);
}

Moment Driver::in_slices(const Rule& rule, Moment from, const BigInt& generations, bool is_surrounded) {
  const BigInt end = from.generation + generations;
  slicer_ = Slicer(generations);
  while (from.generation < end && from.root->id != 0) {
    observer_.poll();
    std::vector<Stepper*> suited = retrying(store_, [&] { return suited_to(rule, *from.root); });
    // Tiles would pay for each copy of the pattern.
    if (is_surrounded && suited.size() > 1) std::erase(suited, steppers_.front().stepper.get());
    if (suited.empty() && rule.grid().bounded()) return from;
    if (suited.empty()) throw InputError(engine_refusal(engines_.kind, rule));
    Turn turn{rule, from, end - from.generation, {}};
    const auto choose = [&] {
      return *std::find_if(suited.begin(), suited.end() - 1,
                           [&](Stepper* stepper) { return stepper->wants(turn); });
    };
    Stepper* const chosen = retrying(store_, choose);
    turn.should_yield = [&] {
      observer_.poll();
      review_beat(*from.root);
      return choose() != chosen;
    };
    from = chosen->advance(turn);
    review_beat(*from.root);
    if (!is_surrounded && from.generation != turn.from.generation) observer_.reached(from);
  }
  return {from.root, end};
}

}  // namespace hashlife

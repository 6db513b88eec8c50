#include "engineering/circuit_parts.hpp"

#include "hashlife/error.hpp"
#include "hashlife/settle.hpp"
#include "objects/standing.hpp"

namespace hashlife::engineering {
namespace {

// Active cells that are this close, in a rule of range 1, are of one input.
constexpr std::int64_t kInputReach = 4;
constexpr std::size_t kInputWatch = 128;

std::optional<Object> periodic_at(const Spots& cells, Shapes& shapes, std::size_t most_period) {
  const Shape* const shape = shapes.find_anywhere(cells, most_period);
  if (shape == nullptr) return std::nullopt;
  Object placed{shape->phases, shape->travel};
  for (Spots& phase : placed.phases) phase = moved(std::move(phase), place_of(cells[0]));
  return placed;
}

Spots input_among(const Spots& cells, Settler& settler) {
  const std::string advice = "; give the input apart, in the circuit's coordinates";
  if (const auto whole = periodic_at(cells, settler.shapes(), kStandingWatch); whole && whole->travel == 0)
    throw InputError("no input can be told apart: all of the pattern is periodic, and stays in place" +
                     advice);
  Spots input = cells;
  for (const Group<std::int64_t>& group : standing_groups(settler, cells, kInputWatch)) {
    if (group.shape->travel == 0) input = cells_without(input, cells_of(group));
  }
  if (input.empty())
    throw InputError("no input can be told apart: the pattern is still lifes and oscillators that meet" +
                     advice);
  Shapes& shapes = settler.shapes();
  const std::size_t parts =
      std::ranges::max(clusters(input, kInputReach * shapes.rule().range(), shapes.budget())) + 1;
  if (parts > 1) {
    throw InputError("no input can be told apart: " + with_commas(parts) +
                     " parts of the pattern move or are active" + advice);
  }
  return input;
}

}  // namespace

Spots cells_without(const Spots& a, const Spots& b) {
  Spots rest;
  std::ranges::set_difference(a, b, std::back_inserter(rest));
  return rest;
}

Spots cells_joined(const Spots& a, const Spots& b) {
  Spots both;
  std::ranges::set_union(a, b, std::back_inserter(both));
  return both;
}

CircuitParts::CircuitParts(const Spots& cells, const std::optional<Spots>& given, Settler& settler)
    : input(given ? *given : input_among(cells, settler)) {
  if (input.empty()) throw InputError("the input is empty");
  const Spots rest = cells_without(cells, input);
  if (rest.empty()) throw InputError("there is no circuit: nothing but the input is in the pattern");
  if (rest.size() != cells.size() && rest.size() + input.size() != cells.size())
    throw InputError("the input overlaps the circuit");
  const std::optional<Object> alone = periodic_at(rest, settler.shapes(), kMostObjectPeriod);
  if (!alone || alone->travel != 0) {
    throw InputError("without its input the circuit is no still life or oscillator, with a period of up to " +
                     with_commas(kMostObjectPeriod) + (given ? "" : "; give the input apart"));
  }
  idle = *alone;
  ship = periodic_at(input, settler.shapes(), kInputWatch);
  if (ship && ship->travel == 0) ship.reset();
}

Spots CircuitParts::ship_before(std::int64_t generations) const {
  if (!ship) return {};
  const std::int64_t laps = generations / ship->period() + 1;
  return moved(ship->at(laps * ship->period() - generations), -ship->travel * laps);
}

}  // namespace hashlife::engineering

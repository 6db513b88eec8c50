
#include "base/bisect.hpp"
#include "hashlife/object_names.hpp"
#include "hashlife/period.hpp"
#include "objects/object.hpp"
#include "pattern/access.hpp"
#include "pattern/describe.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kMostCells = 2'000'000;
constexpr int kMostSide = 10'000;

// Catagolue's suffix says where the centre is: on a cell (1), on an edge (2) or on a corner (4).
std::string square_symmetry_of(const Spots& shape) {
  const auto has = [&](Orientation orientation) {
    return shape_of(shape, Symmetry::of(orientation)) == shape;
  };
  const Box box = Box::round(shape);
  const int across = box.width() % 2 == 1 ? 1 : 2;
  const int down = box.height() % 2 == 1 ? 1 : 2;
  const std::string centre = std::to_string(across * down);
  const bool mirrors_x = has({.negate_x = true});
  const bool mirrors_y = has({.negate_y = true});
  const bool diagonal = has({.swap_axes = true}) || has({true, true, true});
  if (has({.swap_axes = true, .negate_x = true})) return (diagonal ? "D8_" : "C4_") + centre;
  if (has({false, true, true})) return (mirrors_x ? "D4_+" : diagonal ? "D4_x" : "C2_") + centre;
  if (mirrors_x || mirrors_y) return "D2_+" + std::to_string(mirrors_x ? across : down);
  return diagonal ? "D2_x" : "C1";
}

// The centre is on a cell (1), a corner (3) or an edge (4). An `o` marks mirrors that run along rows of
// cells.
std::string hexagonal_symmetry_of(const Spots& shape) {
  static const std::vector<Symmetry> kAll = Lattice(Rule::parse("B/SH")).symmetries;
  int turns = 0;
  bool has_mirror = false;
  std::string along_rows;
  for (const Symmetry symmetry : kAll) {
    if (shape_of(shape, symmetry) != shape) continue;
    if (symmetry.xx * symmetry.yy - symmetry.xy * symmetry.yx == 1) {
      ++turns;
      continue;
    }
    has_mirror = true;
    for (const Spot way : {spot_at(1, 0), spot_at(0, 1), spot_at(1, 1)}) {
      if (turned(way, symmetry) == way) along_rows = "o";
    }
  }
  std::int64_t x = 0;
  std::int64_t y = 0;
  for (const Spot cell : shape) {
    x += x_of(cell);
    y += y_of(cell);
  }
  const bool on_cell = x % std::ssize(shape) == 0 && y % std::ssize(shape) == 0;
  switch (turns) {
    case 1: return has_mirror ? "D2_x" + along_rows : "C1";
    case 2: return std::string(has_mirror ? "D4_x" : "C2_") + (on_cell ? "1" : "4");
    case 3: return std::string(has_mirror ? "D6_" : "C3_") + (on_cell ? "1" : "3") + along_rows;
    default: return has_mirror ? "D12" : "C6";
  }
}

std::size_t mod_of(const Object& object, const Lattice& lattice) {
  std::vector<Spots> shapes;
  shapes.reserve(lattice.symmetries.size());
  for (const Symmetry symmetry : lattice.symmetries) shapes.push_back(shape_of(object.phases[0], symmetry));
  for (std::size_t time = lattice.stride; time < object.phases.size(); time += lattice.stride) {
    if (std::ranges::find(shapes, shape_of(object.phases[time])) != shapes.end()) return time;
  }
  return object.phases.size();
}

// The same object, from a phase in which the background is as it is at generation 0.
Object in_loadable_phase(Object object, const Pattern& first) {
  if (first.rule().background(first.generation()) == first.rule().background(0)) return object;
  object.phases.push_back(object.at(object.period()));
  object.phases.erase(object.phases.begin());
  return object;
}

double heat_of(const Object& object) {
  Spots changed;
  std::size_t changes = 0;
  for (std::size_t time = 0; time < object.phases.size(); ++time, changed.clear()) {
    std::ranges::set_symmetric_difference(object.phases[time], object.at(time + 1),
                                          std::back_inserter(changed));
    changes += changed.size() - std::ranges::unique(changed, {}, place_of).size();
  }
  return static_cast<double>(changes) / static_cast<double>(object.phases.size());
}

// `history` has, for each time at which a cell is not empty, the time as x and the state.
bool repeats_sooner(const Spots& history, std::size_t period) {
  for (std::size_t count = 1; count < history.size(); ++count) {
    const std::int64_t shift = x_of(history[count]) - x_of(history[0]);
    if (history.size() % count != 0 || shift * (history.size() / count) != period) continue;
    if (std::equal(history.begin() + static_cast<std::ptrdiff_t>(count), history.end(), history.begin(),
                   [&](Spot later, Spot earlier) { return later == earlier + spot_at(shift, 0); })) {
      return true;
    }
  }
  return false;
}

// A cell that is never empty never leaves state 1, even in a Generations rule.
ObjectFacts::Rotor rotor_of(const Object& object) {
  const std::size_t period = object.phases.size();
  std::map<Spot, Spots> times_alive;
  for (std::size_t time = 0; time < period; ++time) {
    for (const Spot cell : object.phases[time])
      times_alive[place_of(cell)].push_back(spot_at(time, 0, state_of(cell)));
  }
  ObjectFacts::Rotor counts;
  std::size_t strict = 0;
  for (const auto& [cell, times] : times_alive) {
    ++(times.size() == period ? counts.stator : counts.rotor);
    if (times.size() < period && !repeats_sooner(times, period)) ++strict;
  }
  counts.volatility = static_cast<double>(counts.rotor) / static_cast<double>(times_alive.size());
  counts.strict_volatility = static_cast<double>(strict) / static_cast<double>(times_alive.size());
  return counts;
}

// None if there are too many cells, or they stray too far.
std::optional<Object> object_of(Pattern phase, const Period& period, const Point& origin) {
  const Rect room = Rect{origin.x, origin.y, 0, 0}.grown(kSpotReach / 4);
  Object object;
  for (std::size_t cells = 0; object.phases.size() < period.period; phase = phase.advance(1)) {
    if (phase.population() + cells > kMostCells) return std::nullopt;
    Spots& spots = object.phases.emplace_back();
    for (const auto& [place, state] : phase.state_cells()) {
      if (!room.contains(place)) return std::nullopt;
      spots.push_back(spot_at((place.x - origin.x).int64(), (place.y - origin.y).int64(), state));
    }
    cells += spots.size();
  }
  if (phase != period.first.shifted(period.displacement)) return std::nullopt;
  object.travel = spot_at(period.displacement.x.int64(), period.displacement.y.int64());
  return object;
}

}  // namespace

std::optional<ObjectFacts> describe_object(const Period& period, const Control& control) {
  const Access access(period.first, control);
  const std::optional<Rect> box = period.first.bounds();
  if (!box || !has_apgcodes(period.first.rule()) || std::max(box->width, box->height) > kMostSide ||
      period.first.population() * period.period > kMostCells) {
    return std::nullopt;
  }
  const Rule& rule = period.first.rule();
  const std::optional<Object> found = object_of(period.first, period, box->corner());
  if (!found) return std::nullopt;
  const Object& object = *found;
  // An apgcode names an object of the open plane, which one that feels a grid's edges is not.
  const bool has_code =
      !rule.grid().bounded() ||
      object_of(period.first.with_rule(rule.on({})), period, box->corner()).value_or(Object()).phases ==
          object.phases;
  const Lattice lattice(rule);
  const Spots shape = shape_of(object.phases[0]);
  ObjectFacts facts{
      has_code ? in_loadable_phase(object, period.first).apgcode(lattice) : "",
      "",
      RuleModel::of(rule).is_hexagonal ? hexagonal_symmetry_of(shape) : square_symmetry_of(shape),
      mod_of(object, lattice),
      heat_of(object),
      {}};
  facts.name = name_in_rule(facts.apgcode, rule);
  if (period.displacement == Point{}) facts.rotor = rotor_of(object);
  return facts;
}

DESCRIBE(ObjectFacts, {},
         {{"symmetry", GET(it.symmetry), "this and the rest only for a small object"},
          {"mod", GET(it.mod)},
          {"heat", GET(it.heat)},
          {"volatility", GET(only_if(it.rotor.has_value(), it.rotor.value_or(Rotor()).volatility)),
           "this and the rest only if it stays in place"},
          {"strict_volatility",
           GET(only_if(it.rotor.has_value(), it.rotor.value_or(Rotor()).strict_volatility)), "", kIfAny},
          {"rotor", GET(only_if(it.rotor.has_value(), it.rotor.value_or(Rotor()).rotor)), "", kIfAny},
          {"stator", GET(only_if(it.rotor.has_value(), it.rotor.value_or(Rotor()).stator)), "", kIfAny}})

DESCRIBE(PeriodFacts, {"Period", "A pattern's least period."},
         {{"kind", GET(it.kind()), "still life, oscillator, spaceship or empty"},
          {"period", GET(it.period)},
          {"/displacement", GET(it.displacement), "in a period"},
          {"dx", GET(it.displacement.x)},
          {"dy", GET(it.displacement.y)},
          {"speed", GET(if_any(it.speed())), "such as c/4 diagonal; None if it stays in place"},
          {"/first", GET(it.first), "the pattern at the first generation from which it is periodic"},
          {"from/", GET(it.first.generation())},
          {"population/", GET(it.first.population())},
          {"apgcode", GET(if_any(it.facts ? it.facts->apgcode : "")), "", kIfAny},
          {"name", GET(if_any(it.facts ? it.facts->name : "")), "", kIfAny},
          {GET(it.facts), 0}})

}  // namespace hashlife

#include <map>

#include "analysis/search.hpp"
#include "hashlife/period.hpp"
#include "objects/object.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kMostCells = 2'000'000;
constexpr int kMostSide = 10'000;

// Catagolue's suffix says where the centre is: on a cell (1), on an edge (2) or on a corner (4).
std::string symmetry_of(const Spots& shape) {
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

std::size_t mod_of(const Object& object, const Rule& rule) {
  std::vector<Spots> shapes;
  for (const Symmetry symmetry : RuleModel::of(rule).symmetries())
    shapes.push_back(shape_of(object.phases[0], symmetry));
  const std::size_t stride = rule.strobes() ? 2 : 1;
  for (std::size_t time = stride; time < object.phases.size(); time += stride) {
    if (std::ranges::find(shapes, shape_of(object.phases[time])) != shapes.end()) return time;
  }
  return object.phases.size();
}

double heat_of(const Object& object) {
  Spots changed;
  std::size_t changes = 0;
  for (std::size_t time = 0; time < object.phases.size(); ++time, changed.clear()) {
    std::ranges::set_symmetric_difference(object.phases[time], object.at(time + 1),
                                          std::back_inserter(changed));
    changes += changed.size();
  }
  return static_cast<double>(changes) / static_cast<double>(object.phases.size());
}

// True if a cell that is alive at these times, in order, repeats in less than `period`.
bool repeats_sooner(const std::vector<std::size_t>& times, std::size_t period) {
  for (std::size_t count = 1; count < times.size(); ++count) {
    const std::size_t shift = times[count] - times[0];
    if (times.size() % count != 0 || shift * (times.size() / count) != period) continue;
    if (std::equal(times.begin() + static_cast<std::ptrdiff_t>(count), times.end(), times.begin(),
                   [&](std::size_t later, std::size_t earlier) { return later == earlier + shift; })) {
      return true;
    }
  }
  return false;
}

ObjectFacts::Rotor rotor_of(const Object& object) {
  const std::size_t period = object.phases.size();
  std::map<Spot, std::vector<std::size_t>> times_alive;
  for (std::size_t time = 0; time < period; ++time) {
    for (const Spot cell : object.phases[time]) times_alive[cell].push_back(time);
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
std::optional<Object> object_of(Pattern phase, const Period& period, const Point& origin,
                                const Control& control) {
  const Rect room = Rect{origin.x, origin.y, 0, 0}.grown(kSpotReach / 4);
  Object object;
  for (std::size_t cells = 0; object.phases.size() < period.period;
       phase = phase.advance(1, quietly(control))) {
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
  const std::optional<Rect> box = period.first.bounds();
  if (!box || period.first.rule().many_states() || std::max(box->width, box->height) > kMostSide ||
      period.first.population() * period.period > kMostCells) {
    return std::nullopt;
  }
  const Rule& rule = period.first.rule();
  const std::optional<Object> found = object_of(period.first, period, box->corner(), control);
  if (!found) return std::nullopt;
  const Object& object = *found;
  // An apgcode names an object of the open plane, which one that feels a grid's edges is not.
  const bool has_code =
      !rule.grid().bounded() || object_of(period.first.with_rule(rule.on({})), period, box->corner(), control)
                                        .value_or(Object())
                                        .phases == object.phases;
  ObjectFacts facts{has_code ? object.apgcode(RuleModel::of(rule).symmetries()) : "",
                    "",
                    symmetry_of(shape_of(object.phases[0])),
                    mod_of(object, rule),
                    heat_of(object),
                    {}};
  if (rule.table() == Rule().table()) facts.name = common_name(facts.apgcode);
  if (period.displacement == Point{}) facts.rotor = rotor_of(object);
  return facts;
}

}  // namespace hashlife

#include <map>

#include "analysis/object.hpp"
#include "analysis/search.hpp"
#include "hashlife/period.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kMostCells = 2'000'000;
constexpr int kMostSide = 10'000;

// Catagolue's suffix says where the centre is: on a cell (1), on an edge (2) or on a corner (4).
std::string symmetry_of(const Cells& shape) {
  const auto has = [&](Orientation orientation) { return shape_of(shape, orientation) == shape; };
  const Rect box = bounds_of(shape);
  const int across = box.width.is_odd() ? 1 : 2;
  const int down = box.height.is_odd() ? 1 : 2;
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
  std::vector<Cells> shapes;
  for (const Orientation orientation : rule.symmetries())
    shapes.push_back(shape_of(object.phases[0], orientation));
  const std::size_t stride = rule.strobes() ? 2 : 1;
  for (std::size_t time = stride; time < object.phases.size(); time += stride) {
    if (std::ranges::find(shapes, shape_of(object.phases[time])) != shapes.end()) return time;
  }
  return object.phases.size();
}

double heat_of(const Object& object) {
  Cells changed;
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
  std::map<Point, std::vector<std::size_t>> times_alive;
  for (std::size_t time = 0; time < period; ++time) {
    for (const Point& cell : object.phases[time]) times_alive[cell].push_back(time);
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

// An apgcode names an object of the open plane, which one that feels a grid's edges is not.
bool is_the_same_on_the_plane(const Pattern& first, const Object& object, const Control& control) {
  Pattern open = first.with_rule(first.rule().on({}));
  for (const auto& phase : object.phases) {
    if (open.cells() != phase) return false;
    open = open.advance(1, quietly(control));
  }
  return open == first.shifted(object.displacement);
}

}  // namespace

std::optional<ObjectFacts> describe_object(const Period& period, const Control& control) {
  const std::optional<Rect> box = period.first.bounds();
  if (!box || period.first.rule().many_states() || std::max(box->width, box->height) > kMostSide ||
      period.first.population() * period.period > kMostCells) {
    return std::nullopt;
  }
  const Rule& rule = period.first.rule();
  Object object{{}, period.displacement};
  std::size_t cells = 0;
  for (Pattern phase = period.first; object.phases.size() < period.period;
       phase = phase.advance(1, quietly(control))) {
    if (phase.population() + cells > kMostCells) return std::nullopt;
    cells += object.phases.emplace_back(phase.cells()).size();
  }
  const bool has_code = !rule.grid().bounded() || is_the_same_on_the_plane(period.first, object, control);
  ObjectFacts facts{has_code ? object.apgcode(rule.symmetries()) : "",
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

// Seen along their relative motion, two bodies can have met only if they share a lane and one is already past
// the other. Sorting by lane, and then by the distance along it, lists just those pairs, so a recipe of many
// ships costs little more than the sort. flight.hpp decides the pairs that are left.

#include "hashlife/synthesis.hpp"

#include <limits>

#include "ash/closed_up.hpp"
#include "collisions/flight.hpp"
#include "hashlife/object_names.hpp"
#include "hashlife/period.hpp"
#include "pattern/describe.hpp"
#include "pattern/two_state.hpp"

namespace hashlife {
namespace collisions {
namespace {

constexpr std::size_t kLongestTargetPeriod = 4096;

class Recipe {
 public:
  Recipe(const Spots& cells, SmallWorld& world)
      : world_(world), settler_(world.program(), world.budget()), airspace_(world.shapes()) {
    target = without_ships(cells);
    ships_ = bodies_.size();
    is_periodic = target.empty() || add_target();
  }

  /// The apgcodes of all that moves.
  std::map<std::string, std::uint64_t> ships();
  std::optional<RecipeClash> clash();

  Spots target;
  bool is_periodic;

 private:
  struct Sighting {
    std::int64_t lane;
    std::int64_t along;
    std::size_t body;

    friend auto operator<=>(const Sighting&, const Sighting&) = default;
  };
  struct Wing {
    std::vector<std::size_t> bodies;
    std::int64_t radius = 0;  // round the first cell, of all phases
  };

  Spots without_ships(const Spots& cells);
  bool add_target();
  std::optional<RecipeClash> clash_of(const Wing& ships, const std::vector<Wing>& all);

  SmallWorld& world_;
  Settler settler_;
  Airspace airspace_;
  std::vector<Body> bodies_;  // the ships, and then the groups of the target
  std::size_t ships_;
};

Spots Recipe::without_ships(const Spots& cells) {
  Spots flying;
  for (const Group<std::int64_t>& group : standing_groups(settler_, cells)) {
    if (group.shape->travel == 0) continue;
    // The world's shapes outlast the settler's.
    bodies_.push_back({world_.shapes().find(group.shape->phases[0], kStandingWatch), group.x, group.y});
    std::ranges::copy(cells_of(group), std::back_inserter(flying));
  }
  std::ranges::sort(flying);
  Spots rest;
  std::ranges::set_difference(cells, flying, std::back_inserter(rest));
  return rest;
}

bool Recipe::add_target() {
  for (std::size_t watch = 4; watch <= kLongestTargetPeriod; watch *= 4) {
    settler_.start(target);
    const auto ash = settler_.find_groups(watch, ~std::uint64_t{0});
    if (!ash) continue;
    // A ship with a long period is only found now.
    std::vector<Group<std::int64_t>> groups = ash->groups();
    std::ranges::stable_partition(groups, [](const auto& group) { return group.shape->travel != 0; });
    target.clear();
    for (const auto& [shape, x, y] : groups) {
      bodies_.push_back({shape, x, y});
      if (shape->travel != 0) ships_ = bodies_.size();
      if (shape->travel == 0) std::ranges::copy(bodies_.back().cells(0), std::back_inserter(target));
    }
    return true;
  }
  return false;
}

std::map<std::string, std::uint64_t> Recipe::ships() {
  std::map<std::string, std::uint64_t> counts;
  for (const Body& ship : std::span(bodies_).first(ships_)) {
    Shapes& shapes = world_.shapes();
    const Shape* const shape = shapes.find(ship.shape->phases[0], kLongestTargetPeriod);
    for (const Shape::Part& part : shapes.parts(*shape)) ++counts[shapes.apgcodes()[part.code]];
  }
  return counts;
}

std::optional<RecipeClash> Recipe::clash() {
  std::map<std::pair<Spot, std::int64_t>, Wing> by_motion;
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    const Shape& shape = *bodies_[i].shape;
    Wing& wing = by_motion[{shape.travel, shape.travel == 0 ? 0 : shape.period()}];
    wing.bodies.push_back(i);
    wing.radius = std::max(wing.radius, shape.box.width() + shape.box.height() +
                                            std::abs(x_of(shape.travel)) + std::abs(y_of(shape.travel)));
  }
  std::vector<Wing> wings;
  wings.reserve(by_motion.size());
  for (auto& [motion, wing] : by_motion) wings.push_back(std::move(wing));
  for (const Wing& wing : wings) {
    if (auto found = wing.bodies[0] < ships_ ? clash_of(wing, wings) : std::nullopt) return found;
  }
  return std::nullopt;
}

std::optional<RecipeClash> Recipe::clash_of(const Wing& ships, const std::vector<Wing>& all) {
  struct View {
    std::array<std::int64_t, 2> way;
    bool keeps_pace;
    std::int64_t width;   // of a lane
    std::int64_t length;  // along it, within which two may be near
    std::vector<Sighting> sightings;

    Sighting of(const Body& body, std::size_t index) const {
      const std::int64_t across = body.x * way[1] - body.y * way[0];
      return {across / width - (across % width < 0 ? 1 : 0), body.x * way[0] + body.y * way[1], index};
    }
  };
  std::vector<View> views;
  for (const Wing& others : all) {
    const auto way = drift(*bodies_[ships.bodies[0]].shape, *bodies_[others.bodies[0]].shape);
    const bool keeps_pace = way == std::array<std::int64_t, 2>{};
    View& view =
        views.emplace_back(View{keeps_pace ? std::array<std::int64_t, 2>{1, 0} : way, keeps_pace, 0, 0, {}});
    const std::int64_t unit = std::abs(view.way[0]) + std::abs(view.way[1]);
    const auto half_width = [&](const Wing& wing) {
      std::int64_t most = 0;
      for (const std::size_t body : wing.bodies) {
        const auto [low, high] = lanes_of(*bodies_[body].shape, view.way[0], view.way[1]);
        most = std::max({most, -low, high});
      }
      return most;
    };
    view.width = half_width(ships) + half_width(others) + airspace_.reach() * unit + 1;
    view.length = (ships.radius + others.radius + airspace_.reach()) * unit;
    for (const std::size_t other : others.bodies) view.sightings.push_back(view.of(bodies_[other], other));
    std::ranges::sort(view.sightings);
  }
  std::vector<Body> near;
  for (const std::size_t index : ships.bodies) {
    world_.budget().check();
    const Body& ship = bodies_[index];
    near.clear();
    for (const View& view : views) {
      const Sighting own = view.of(ship, index);
      const std::int64_t end =
          view.keeps_pace ? own.along + view.length + 1 : std::numeric_limits<std::int64_t>::max();
      for (std::int64_t lane = own.lane - 1; lane <= own.lane + 1; ++lane) {
        auto seen = std::ranges::lower_bound(view.sightings, Sighting{lane, own.along - view.length, 0});
        for (; seen != view.sightings.end() && *seen < Sighting{lane, end, 0}; ++seen) {
          if (seen->body != index) near.push_back(bodies_[seen->body]);
        }
      }
    }
    if (const auto clash = airspace_.past_clash(ship, near)) {
      const Body& other = near[clash->other];
      return RecipeClash{{ship.x, ship.y}, {other.x, other.y}, other.shape->travel == 0, -clash->time};
    }
  }
  return std::nullopt;
}

// Of all the cells as one object; empty if they are not periodic.
std::string whole_apgcode(const Pattern& pattern, SmallWorld& world) {
  if (pattern.empty()) return "xs0_0";
  const bool scatters = has_objects(pattern) && with_settler(pattern, [&](Settler& settler) {
                          const std::optional<Ash<BigInt>> ash = watched_ash(settler, pattern, 32);
                          return ash && !ash->keeps_together();
                        });
  if (scatters) return "";
  const Shape* const shape = world.shapes().find_anywhere(listed_cells(pattern), kLongestTargetPeriod);
  return shape == nullptr ? "" : shape->apgcode(world.rule());
}

bool is_phase_of(const Spots& cells, const Shape* shape, const std::vector<Symmetry>& symmetries) {
  if (shape == nullptr) return cells.empty();
  return std::ranges::any_of(shape->phases, [&](const Spots& phase) {
    return phase.size() == cells.size() &&
           std::ranges::any_of(symmetries, [&](Symmetry turn) { return shape_of(phase, turn) == cells; });
  });
}

std::string fault_in_flight(const SynthesisCheck& check, bool is_periodic) {
  const auto place = [](const Point& cell) {
    return "(" + cell.x.to_string() + ", " + cell.y.to_string() + ")";
  };
  if (check.cost == 0) return "there is no glider or other ship in it";
  if (!is_periodic)
    return "without its ships it is not periodic; ships may be touching, or already colliding";
  if (!check.clash) return "";
  const std::string kind = check.gliders == check.cost ? "glider" : "ship";
  return "the " + kind + " at " + place(check.clash->ship) + " would have met the " +
         (check.clash->is_target ? "target" : kind) + " at " + place(check.clash->other) +
         " in generation -" + check.clash->generations_ago.to_string();
}

}  // namespace
}  // namespace collisions

SynthesisCheck check_synthesis(const Pattern& recipe, const std::optional<Pattern>& expected,
                               const BigInt& most, const Control& control) {
  using namespace collisions;
  constexpr std::size_t kBytesPerRecipeCell = 160;
  const Pattern live = as_two_state(recipe, "a synthesis");
  const Spots goal_cells = expected ? listed_cells(*expected) : Spots();
  const Access access(recipe, control);
  SmallWorld world(live.universe(), steady_rule(live.rule()));
  const Shape* const goal = world.shapes().find_anywhere(goal_cells, kLongestTargetPeriod);
  if (goal == nullptr && !goal_cells.empty())
    throw InputError("the expected product is no still life, oscillator or spaceship in " +
                     live.rule().name());
  const Rect box = live.bounds().value_or(Rect{});
  const Spots cells = listed_cells(live);
  const Reservation lists(world.budget(), cells.size() * kBytesPerRecipeCell);
  Recipe parts(cells, world);

  SynthesisCheck check{
      .target = live.universe().from_cells(points_of(parts.target), live.rule()).shifted(box.corner())};
  for (const auto& [apgcode, count] : parts.ships()) {
    check.ships.push_back({apgcode, name_in_rule(apgcode, live.rule()), count});
    check.cost += count;
    check.gliders += apgcode == "xq4_153" ? count : 0;
  }
  std::ranges::stable_sort(check.ships, std::greater(), &CensusEntry::count);
  check.clash = parts.clash();
  if (check.clash) {
    check.clash->ship = check.clash->ship + box.corner();
    check.clash->other = check.clash->other + box.corner();
  }
  check.rewindable = parts.is_periodic && !check.clash;
  check.fault = fault_in_flight(check, parts.is_periodic);

  check.was_run = std::max(box.width, box.height) <= most;
  if (check.was_run) check.product = settle(live, most, control);
  if (check.product) check.apgcode = whole_apgcode(check.product->ash, world);
  if (!expected || !check.fault.empty()) return check;
  if (!check.product) {
    check.fault = "it has not settled within " + with_commas(most) + " generations";
  } else if (!is_phase_of(listed_cells(check.product->ash), goal, world.symmetries())) {
    check.fault = "it does not leave what was expected";
  }
  return check;
}

DESCRIBE(RecipeClash,
         {"Clash", "Two parts of a recipe, each by its first cell, that would have met on the way in.",
          Description::kTuple},
         {{"ship", GET(it.ship)},
          {"other", GET(it.other)},
          {"is_target", GET(it.is_target)},
          {"generations_ago", GET(it.generations_ago)}})

DESCRIBE(SynthesisCheck, {"Synthesis", "What a recipe costs and makes."},
         {{"valid/", GET(it.fault.empty())},
          {"fault", GET(if_any(it.fault)), "why it is not valid", kDetail},
          {"gliders", GET(it.gliders)},
          {"cost", GET(it.cost), "the ships of every kind"},
          {"ships", GET(it.ships)},
          {"/target", GET(it.target), "all other cells"},
          {"target/", GET(it.target.population())},
          {"rewindable", GET(it.rewindable),
           "the target is periodic, and the ships can have come from infinitely far"},
          {"clash", GET(it.clash), "", kDetail},
          {"/product", GET(it.product), "None if it has not settled, or is wider than `limit`"},
          {"lifespan/", GET(it.product ? std::optional(it.product->lifespan) : std::nullopt)},
          {"census/", GET(it.product ? std::optional(it.product->census) : std::nullopt)},
          {"apgcode", GET(if_any(it.apgcode)), "of the whole product, if that is periodic"}})

}  // namespace hashlife

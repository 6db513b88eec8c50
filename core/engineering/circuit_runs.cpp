// Every spacing is tried, up to one at which the second input finds the circuit idle and the ships of the
// first gone from it. Beyond that only ships can meet, where their paths cross. Paths that both pass through
// the circuit cross near it, so a bound follows, and up to there only spacings at which ships would meet are
// run. Ships that fly head-on meet at every spacing or in a cycle, so there the last ones tried must all
// work.

#include "engineering/circuit_runs.hpp"

#include <limits>
#include <numeric>

#include "hashlife/settle.hpp"
#include "objects/standing.hpp"

namespace hashlife::engineering {
namespace {

// How long a pair of inputs gets for sparks to die that one alone does not make, unless only they are amiss.
constexpr std::int64_t kPairSlack = 32;
constexpr std::uint64_t kLongestPairSpark = 4096;

// How long it takes to cross so many cells.
std::int64_t time_to_fly(const Object& ship, std::int64_t cells) {
  return (cells / std::max(std::abs(x_of(ship.travel)), std::abs(y_of(ship.travel))) + 1) * ship.period();
}

}  // namespace

CircuitRuns::CircuitRuns(const CircuitParts& parts, const Program& program, Settler& settler)
    : parts_(parts), settler_(settler), budget_(settler.shapes().budget()), tiles_(program, budget_) {}

void CircuitRuns::start() {
  tiles_.clear();
  tiles_.toggle(cells_joined(parts_.idle_at(0), parts_.input));
  time_ = 0;
}

void CircuitRuns::advance_to(std::int64_t time) {
  for (unsigned steps = 0; time_ < time; ++steps) {
    if (steps % 16 == 0) budget_.check();
    const std::int64_t stride = std::min<std::int64_t>(time - time_, Tiles::kStride);
    tiles_.tidy();
    tiles_.step(stride);
    time_ += stride;
  }
}

bool CircuitRuns::apply(const CircuitEdit& edit) {
  advance_to(edit.time);
  const Spots absent = cells_without(edit.cells, tiles_.cells());
  tiles_.toggle(edit.adds ? absent : edit.cells);
  return edit.adds || absent.empty();
}

void CircuitRuns::follow(const CircuitEdits& edits, std::int64_t last,
                         const std::function<void(std::int64_t, const Spots&)>& visit) {
  start();
  const std::size_t most_cells = most_growth(parts_.idle_at(0).size());
  for (auto edit = edits.begin(); time_ <= last; advance_to(time_ + 1)) {
    const Spots cells = tiles_.cells();
    if (cells.size() > most_cells) return;
    visit(time_, cells);
    for (; edit != edits.end() && edit->time == time_; ++edit) apply(*edit);
  }
}

std::optional<CircuitEnd> CircuitRuns::finish(const CircuitEdits& edits, std::int64_t most) {
  start();
  if (!std::ranges::all_of(edits, [&](const CircuitEdit& edit) { return apply(edit); })) return std::nullopt;
  settler_.start(tiles_.cells());
  const Settler::Limits limits{static_cast<std::uint64_t>(std::max<std::int64_t>(most - time_, 0)),
                               ~std::uint64_t{0}, most_growth(parts_.idle_at(0).size())};
  const Settler::Stop stop = settler_.run(limits);
  if (stop != Settler::Stop::kSettled &&
      (stop != Settler::Stop::kUndecided || !settler_.prove(kMostObjectPeriod, limits.population)))
    return std::nullopt;
  const std::uint64_t lifespan = settler_.lifespan();
  CircuitEnd end{time_ + static_cast<std::int64_t>(lifespan), settler_.ash_at(lifespan)};
  const auto since = static_cast<std::int64_t>(lifespan - settler_.settled_by());
  Spots standing = end.cells;
  for (const auto& [shape, x, y] : settler_.ash().groups()) {
    if (shape->travel == 0) continue;
    for (const Shape::Part& part : settler_.shapes().parts(*shape)) {
      const Group<std::int64_t> own = group_of(moved(part.cells, spot_at(x, y)));
      Object& ship = end.ships.emplace_back(Object{{}, part.travel});
      for (std::int64_t time = 0; time < part.period; ++time) {
        const auto placed = Ash<std::int64_t>::placed(own, since + time);
        ship.phases.push_back(moved(own.shape->phases[placed.phase], spot_at(placed.x, placed.y)));
      }
      standing = cells_without(standing, ship.phases[0]);
    }
  }
  end.missing = cells_without(parts_.idle_at(end.time), standing);
  end.extra = cells_without(standing, parts_.idle_at(end.time));
  return end;
}

Group<std::int64_t> CircuitRuns::group_of(const Spots& ship) {
  return {settler_.shapes().find_anywhere(ship, kMostObjectPeriod), x_of(ship[0]), y_of(ship[0])};
}

bool CircuitRuns::ships_meet(const CircuitEnd& end, std::int64_t spacing, std::int64_t inputs,
                             std::int64_t since) {
  std::vector<Group<std::int64_t>> ships;
  for (const Object& ship : end.ships) {
    for (std::int64_t input = 0; input < inputs; ++input)
      ships.push_back(group_of(ship.at(since + input * spacing)));
  }
  return Ash(std::move(ships), 0, settler_.shapes()).last_interaction(0).has_value();
}

// Whether a ship of one input meets the next input on its way in.
bool CircuitRuns::meets_input(const CircuitEnd& end, std::int64_t spacing) {
  if (!parts_.ship) return false;
  std::vector ships{group_of(parts_.input)};
  for (const Object& ship : end.ships) ships.push_back(group_of(ship.at(spacing - end.time)));
  return Ash(std::move(ships), 0, settler_.shapes()).last_interaction(end.time - spacing).has_value();
}

bool CircuitRuns::works_at(const CircuitEdits& edits, const CircuitEnd& end, std::int64_t spacing,
                           std::int64_t inputs) {
  const std::int64_t last = (inputs - 1) * spacing;
  // Ships that cannot fly so close never arrive, however near the circuit the first one is drawn.
  if (parts_.ship) {
    const Spots pair = cells_joined(parts_.input, parts_.ship_before(spacing));
    if (settler_.shapes().find_anywhere(pair, parts_.ship->phases.size()) == nullptr) return false;
  }
  CircuitEdits all = edits;
  for (std::int64_t delay = spacing; delay <= last; delay += spacing) {
    for (const CircuitEdit& edit : edits) all.push_back({edit.time + delay, edit.cells});
    all.push_back({parts_.ship ? 0 : delay, parts_.ship ? parts_.ship_before(delay) : parts_.input, true});
  }
  std::ranges::stable_sort(all, {}, [](const CircuitEdit& edit) { return std::pair(edit.time, edit.adds); });
  start();
  if (!std::ranges::all_of(all, [&](const CircuitEdit& edit) { return apply(edit); })) return false;

  const auto expected_at = [&](std::int64_t time) {
    Spots cells = parts_.idle_at(time);
    for (const Object& ship : end.ships) {
      for (std::int64_t delay = 0; delay <= last; delay += spacing)
        std::ranges::copy(ship.at(time - end.time - delay), std::back_inserter(cells));
    }
    std::ranges::sort(cells);
    return cells;
  };
  advance_to(end.time + last + kPairSlack);
  Spots cells = tiles_.cells();
  const Spots expected = expected_at(time_);
  // One input's ships are known to miss the circuit, so they can only meet those of another.
  if (cells == expected) return !ships_meet(end, spacing, inputs, kPairSlack);
  if (!std::ranges::includes(cells, expected)) return false;
  settler_.start(std::move(cells));
  if (settler_.run({kLongestPairSpark, ~std::uint64_t{0}, most_growth(expected.size())}) !=
      Settler::Stop::kSettled)
    return false;
  return settler_.ash_at(settler_.settled_by()) ==
         expected_at(time_ + static_cast<std::int64_t>(settler_.settled_by()));
}

std::optional<std::vector<std::int64_t>> CircuitRuns::failing_spacings(const CircuitEdits& edits,
                                                                       const CircuitEnd& end,
                                                                       const Box& area) {
  const Box near = area.grown(4 * settler_.shapes().rule().range());
  const std::int64_t span = near.width() + near.height();
  std::int64_t clear = end.time + 1;
  std::int64_t flight = parts_.ship ? time_to_fly(*parts_.ship, span) : 0;
  std::int64_t cycle = std::lcm(parts_.idle.period(), parts_.ship ? parts_.ship->period() : 1);
  for (const Object& ship : end.ships) {
    std::int64_t time = 0;
    for (Box box = ship.bounds(); box.meets(near); box = box.moved(ship.travel)) time += ship.period();
    clear = std::max(clear, end.time + time);
    flight = std::max(flight, time_to_fly(ship, span));
    cycle = std::lcm(cycle, ship.period());
  }
  // A ship that comes from afar is in the area before its time 0.
  if (parts_.ship) {
    for (Box box = parts_.ship->bounds(); box.meets(near); box = box.moved(-parts_.ship->travel))
      clear += parts_.ship->period();
  }
  const std::int64_t far = clear + 2 * flight;
  std::vector<std::int64_t> failing;
  for (std::int64_t spacing = parts_.idle.period(); spacing <= far + 8 * cycle;
       spacing += parts_.idle.period()) {
    budget_.check();
    const bool is_last = spacing + parts_.idle.period() > far + 8 * cycle;
    const bool is_safe =
        spacing > clear && !is_last && !meets_input(end, spacing) && !ships_meet(end, spacing, 2, 0);
    if (is_safe || works_at(edits, end, spacing, 2)) continue;
    if (spacing > far) return std::nullopt;
    failing.push_back(spacing);
  }
  return failing;
}

}  // namespace hashlife::engineering

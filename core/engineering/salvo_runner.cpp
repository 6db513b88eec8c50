#include "engineering/salvo_runner.hpp"

#include "pattern/describe.hpp"

namespace hashlife::engineering {
namespace {

// How far the next ship is from a target that has just settled. More is tried if the reaction reached it.
constexpr std::array kSlowMargins{4, 32, 256, 2048};
constexpr std::int64_t kLatestTiming = kSpotReach / 2;
constexpr std::uint64_t kMostSalvoPopulation = 1'000'000;

[[noreturn]] void refuse_length() {
  throw InputError("a recipe that is fired at a target may last up to " + with_commas(kLatestTiming) +
                   " generations; build its ships alone, and combine them with the target");
}

}  // namespace

SalvoRunner::SalvoRunner(const Universe& universe, const Rule& rule, const Spots& target, const Spots& ship)
    : world_(universe, rule),
      settler_(world_.program(), world_.budget()),
      screen_({}, world_),
      flyer_(ship, "", world_),
      is_diagonal_(flyer_.direction() == "NW"),
      reach_((is_diagonal_ ? 4 : 2) * rule.range()),
      ship_span_{kSpotReach, kSpotReach, -kSpotReach, -kSpotReach} {
  const Shape* const shape = world_.shapes().find_anywhere(target, 2);
  if (shape == nullptr || shape->travel != 0)
    throw InputError("the target must be a still life, or have period 2, in " + rule.name());
  for (const Spots& phase : shape->phases) target_.phases.push_back(moved(phase, place_of(target[0])));
  for (const Spots& phase : flyer_.motion().phases) {
    for (const Spot cell : phase)
      ship_span_ = ship_span_.joined({depth_of(cell), lane_of(cell), depth_of(cell), lane_of(cell)});
  }
}

std::pair<std::int64_t, std::int64_t> SalvoRunner::lanes_near(const Object& target) const {
  std::pair lanes(kSpotReach, -kSpotReach);
  for (const Spots& phase : target.phases) {
    for (const Spot cell : phase) {
      lanes = {std::min(lanes.first, lane_of(cell) - ship_span_.bottom - reach_),
               std::max(lanes.second, lane_of(cell) - ship_span_.top + reach_)};
    }
  }
  return lanes;
}

// An early timing of the right parity at which the ship starts out of reach of all cells up to this depth.
std::int64_t SalvoRunner::timing_behind(std::int64_t depth, Shot shot) const {
  const Object& motion = flyer_.motion();
  const std::int64_t distance = depth + reach_ - ship_span_.left - depth_of(spot_at(0, shot.lane));
  const std::int64_t timing = ((BigInt(distance) / -depth_of(motion.travel)).int64() + 1) * motion.period();
  return timing + ((timing % 2 != 0) != shot.is_odd ? 1 : 0);
}

// The ship is also kept to the south and east of (0,0), which so stays the corner of the whole.
std::int64_t SalvoRunner::timing_outside(const Object& target, Shot shot, std::int64_t margin) const {
  const Box box = target.bounds();
  const Box ship = flyer_.motion().bounds();
  const std::int64_t corner = std::abs(shot.lane) + ship.width() + ship.height();
  return timing_behind(std::max(depth_of(spot_at(box.right, box.bottom)) + margin, is_diagonal_ ? corner : 0),
                       shot);
}

Spots SalvoRunner::ship_at(std::int64_t lane, std::int64_t timing) const {
  const Object& motion = flyer_.motion();
  const std::int64_t laps = std::max<std::int64_t>(timing, 0) / motion.period() + 1;
  return moved(motion.at(laps * motion.period() - timing), spot_at(0, lane) - motion.travel * laps);
}

bool SalvoRunner::settles(const Spots& target, const Spots& ship, const Settler::Limits& limits) {
  Spots both(target.size() + ship.size());
  std::ranges::merge(target, ship, both.begin());
  settler_.start(std::move(both));
  return settler_.run(limits) == Settler::Stop::kSettled;
}

bool SalvoRunner::fire(const Object& target, Shot shot, const Settler::Limits& limits) {
  std::int64_t depth = -kSpotReach;
  for (const Spots& phase : target.phases) {
    for (const Spot cell : phase) {
      const std::int64_t across = lane_of(cell) - shot.lane;
      if (across >= ship_span_.top - reach_ && across <= ship_span_.bottom + reach_)
        depth = std::max(depth, depth_of(cell));
    }
  }
  return depth > -kSpotReach &&
         settles(target.phases[0], ship_at(shot.lane, timing_behind(depth, shot)), limits);
}

std::optional<Object> SalvoRunner::remains() const {
  Object all{{{}}};
  for (const auto& [shape, x, y] : settler_.ash().groups()) {
    if (shape->travel != 0) continue;
    if (shape->period() > 2) return std::nullopt;
    if (shape->period() > all.period()) all.phases.resize(2, Spots(all.phases[0]));
    for (std::int64_t time = 0; time < all.period(); ++time) {
      for (const Spot cell : shape->phases[time % shape->period()])
        all.phases[time].push_back(cell + spot_at(x, y));
    }
  }
  for (Spots& phase : all.phases) std::ranges::sort(phase);
  return all;
}

Spots SalvoRunner::least_phase_left() const {
  Spots cells;
  for (const auto& [shape, x, y] : settler_.ash().groups()) {
    if (shape->travel != 0) continue;
    for (const Spot cell : std::ranges::min(shape->phases)) cells.push_back(cell + spot_at(x, y));
  }
  std::ranges::sort(cells);
  return cells;
}

bool SalvoRunner::has_passed(Shot shot) {
  if (ships_out() != 1) return false;
  const Course ship = courses().at(0);
  return ship.direction() == flyer_.direction() && ship.lane() == salvo_lane(flyer_.direction(), shot.lane);
}

std::size_t SalvoRunner::ships_out() const {
  return std::ranges::count_if(settler_.ash().groups(), GET(it.shape->travel != 0));
}

collisions::Counts SalvoRunner::census() {
  collisions::Counts counts;
  Shapes& shapes = settler_.shapes();
  for (const Group<std::int64_t>& group : settler_.ash().groups()) {
    for (const Shape::Part& part : shapes.parts(*group.shape)) ++counts[shapes.apgcodes()[part.code]];
  }
  return counts;
}

SalvoRunner::Schedule SalvoRunner::schedule(const std::vector<Shot>& shots, std::int64_t margin,
                                            std::uint64_t most_lifespan) {
  Schedule all{.remains = target_};
  for (std::size_t i = 0; i < shots.size(); ++i) {
    std::int64_t timing = timing_outside(all.remains, shots[i], margin);
    if (i > 0) {
      // The ship before may have missed, and still be near.
      const Spots before = ship_at(shots[i - 1].lane, all.timings.back() - all.end);
      timing = std::max(timing, timing_behind(depth_of(before[0]) + ship_span_.width() + margin, shots[i]));
    }
    all.timings.push_back(all.end + timing);
    if (all.timings.back() > kLatestTiming) refuse_length();
    const std::uint64_t most =
        most_lifespan + std::max<std::int64_t>(timing, 0) + 4 * std::abs(shots[i].lane);
    const bool has_settled = settles(all.remains.phases[0], ship_at(shots[i].lane, timing),
                                     {most, ~std::uint64_t{0}, kMostSalvoPopulation});
    std::optional<Object> left = has_settled ? remains() : std::nullopt;
    all.end += static_cast<std::int64_t>(settler_.time());
    if (!left && i + 1 < shots.size()) {
      throw InputError("the salvo is not slow: after ship " + with_commas(i + 1) + " the target " +
                       (has_settled
                            ? "has a period above 2, so E and O do not say when the next must come"
                            : "does not settle within " + with_commas(most_lifespan) + " generations"));
    }
    all.remains = left.value_or(Object{{{}}});
    all.settles = has_settled;
    if (!has_settled) break;
    for (const auto& [apgcode, count] : census()) all.ships_out += apgcode.starts_with("xq") ? count : 0;
  }
  return all;
}

Spots SalvoRunner::with_ships(const std::vector<Shot>& shots,
                              const std::vector<std::int64_t>& timings) const {
  Spots cells = target_.phases[0];
  for (std::size_t i = 0; i < shots.size(); ++i)
    std::ranges::copy(ship_at(shots[i].lane, timings[i]), std::back_inserter(cells));
  std::ranges::sort(cells);
  return cells;
}

Finding SalvoRunner::finding_of(const ShipRecipe& recipe, const Spots& cells,
                                const std::optional<Settled>& end) {
  Finding finding{.number = recipe.ships(), .name = recipe.text(), .rle = rle_of(shape_of(cells))};
  if (!end) return finding;
  finding.lifespan = end->lifespan.low_bits();
  finding.objects = census_text(end->census);
  collisions::Counts counts;
  for (const CensusEntry& entry : end->census) counts[entry.apgcode] = entry.count.low_bits();
  const Spots ash = each(end->ash.cells(), GET(spot_at(it.x.int64(), it.y.int64(), 1)));
  finding.move = screen_.move_of(target_.phases[0], counts, ash, *finding.lifespan);
  return finding;
}

Finding SalvoRunner::run(const ShipRecipe& recipe, Shot channel, std::uint64_t most_lifespan) {
  const auto pattern_with = [&](const Spots& cells) {
    return world_.universe().from_cells(points_of(cells), world_.rule());
  };
  if (!recipe.is_slow()) {
    std::vector timings{timing_outside(target_, channel, 0)};
    for (const BigInt& gap : recipe.gaps) {
      if (gap + timings.back() > kLatestTiming) refuse_length();
      timings.push_back(timings.back() + gap.int64());
    }
    const Spots cells = with_ships(std::vector(timings.size(), channel), timings);
    return finding_of(recipe, cells, settle(pattern_with(cells), BigInt(most_lifespan) + timings.back()));
  }
  // What is reported is what the whole pattern does, and that must be what its ships do one at a time.
  for (const int margin : kSlowMargins) {
    const Schedule plan = schedule(recipe.shots, margin, most_lifespan);
    const Spots cells = with_ships(recipe.shots, plan.timings);
    if (!plan.settles) return finding_of(recipe, cells, std::nullopt);
    const std::optional<Settled> end = settle(pattern_with(cells), plan.end);
    if (!end) continue;
    BigInt ships;
    for (const CensusEntry& entry : end->census) ships += entry.apgcode.starts_with("xq") ? entry.count : 0;
    if (ships == plan.ships_out && (pattern_with(plan.remains.at(end->lifespan.int64())) - end->ash).empty())
      return finding_of(recipe, cells, end);
  }
  throw InputError("the salvo is not slow: ships that it sends out meet each other, or those that follow");
}

}  // namespace hashlife::engineering

#include "collisions/flight.hpp"

#include <numeric>

namespace hashlife::collisions {
namespace {

// How far `other` is from a body that is `placed`, if its box meets `box`, which is drawn from there.
std::optional<std::pair<std::size_t, Spot>> within(const Box& box, const Body::Placed& placed,
                                                   const Body& other, std::int64_t time) {
  const auto [phase, x, y] = other.at(time);
  if (std::max(std::abs(x - placed.x), std::abs(y - placed.y)) >= kSpotReach) return std::nullopt;
  const Spot by = spot_at(x - placed.x, y - placed.y);
  return box.meets(other.shape->boxes[phase].moved(by)) ? std::optional(std::pair(phase, by)) : std::nullopt;
}

// The furthest that a body is ahead of where it would be in phase 0.
std::int64_t lead_of(const Body& body) {
  return body.phase == 0 ? 0
                         : std::max(std::abs(x_of(body.shape->travel)), std::abs(y_of(body.shape->travel)));
}

}  // namespace

Spots Body::cells(std::int64_t time) const {
  const Placed placed = at(time);
  return moved(shape->phases[placed.phase], spot_at(placed.x, placed.y));
}

std::array<std::int64_t, 2> drift(const Shape& one, const Shape& other) {
  const std::int64_t across = x_of(other.travel) * one.period() - x_of(one.travel) * other.period();
  const std::int64_t down = y_of(other.travel) * one.period() - y_of(one.travel) * other.period();
  const std::int64_t common = std::max<std::int64_t>(std::gcd(across, down), 1);
  return {across / common, down / common};
}

void Airspace::gather(const Spots& cells, Spot by, const Box& box) {
  const Spot end = spot_at(box.right + 1, box.bottom) - by;
  for (auto cell = std::ranges::lower_bound(cells, spot_at(box.left, box.top) - by);
       cell != cells.end() && *cell < end; ++cell) {
    const std::int64_t x = x_of(*cell + by);
    if (x >= box.left && x <= box.right) near_.push_back(*cell + by);
  }
}

bool Airspace::is_disturbed(const Body& ship, std::int64_t time, std::span<const Body> others,
                            const Spots& scenery) {
  const Body::Placed placed = ship.at(time);
  const Box box = ship.shape->boxes[placed.phase].grown(reach_);
  near_.clear();
  if (!scenery.empty()) gather(scenery, -spot_at(placed.x, placed.y), box);
  for (const Body& other : others) {
    if (const auto near = &other == &ship ? std::nullopt : within(box, placed, other, time))
      gather(other.shape->phases[near->first], near->second, box);
  }
  if (near_.empty()) return false;
  std::ranges::sort(near_);
  const Spots& own = ship.shape->phases[placed.phase];
  bool in_reach = false;
  for_each_near(own, near_, reach_, [&](std::size_t /*own*/, std::size_t /*near*/) { in_reach = true; });
  if (!in_reach) return false;
  both_.clear();
  std::ranges::merge(own, near_, std::back_inserter(both_));
  if (std::ranges::adjacent_find(both_) != both_.end()) return true;
  const Spots together = shapes_.stepped(both_);
  both_.clear();
  std::ranges::merge(ship.shape->at(static_cast<std::int64_t>(placed.phase) + 1), shapes_.stepped(near_),
                     std::back_inserter(both_));
  return together != both_;
}

bool Airspace::are_near(const Body& one, const Body& other, std::int64_t time) const {
  const Body::Placed placed = one.at(time);
  const auto near = within(one.shape->boxes[placed.phase].grown(reach_), placed, other, time);
  bool found = false;
  if (near) {
    for_each_near(one.shape->phases[placed.phase], moved(other.shape->phases[near->first], near->second),
                  reach_, [&](std::size_t /*one*/, std::size_t /*other*/) { found = true; });
  }
  return found;
}

std::optional<Airspace::Clash> Airspace::past_clash(const Body& ship, std::span<const Body> others) {
  const auto clash_in = [&](std::size_t other, std::int64_t first, std::int64_t end) -> std::optional<Clash> {
    for (std::int64_t time = end - 1; time >= first; --time) {
      if (time % 1024 == 0) shapes_.budget().check();
      if (are_near(ship, others[other], time) && is_disturbed(ship, time, others)) return Clash{other, time};
    }
    return std::nullopt;
  };
  std::vector<std::size_t> companions;
  std::int64_t period = ship.shape->period();
  std::int64_t earliest = 0;  // before which only companions are near
  for (std::size_t i = 0; i < others.size(); ++i) {
    const Body& other = others[i];
    const auto near =
        Ash<std::int64_t>::encounter({ship.shape, ship.x, ship.y}, {other.shape, other.x, other.y},
                                     reach_ + lead_of(ship) + lead_of(other));
    if (!near) continue;
    if (drift(*ship.shape, *other.shape) == std::array<std::int64_t, 2>{}) {
      companions.push_back(i);
      period = std::lcm(period, other.shape->period());
      continue;
    }
    earliest = std::min(earliest, near->first);
    if (const auto clash = clash_in(i, near->first, std::min<std::int64_t>(near->last + 1, 0))) return clash;
  }
  for (const std::size_t companion : companions) {
    if (const auto clash = clash_in(companion, earliest - period, earliest)) return clash;
  }
  return std::nullopt;
}

}  // namespace hashlife::collisions

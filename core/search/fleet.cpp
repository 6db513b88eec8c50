#include "search/fleet.hpp"

namespace hashlife {
namespace {

// Each new ship is tried against all the others.
constexpr std::size_t kMostShips = 512;

}  // namespace

bool Fleet::Ship::is_clear_in(const Field& field) const {
  const auto& [x, y] = group.shape->axes;
  return field.is_clear_around(group.place + spot_at(x.low, y.low), group.place + spot_at(x.high, y.high));
}

void Fleet::clear() {
  ships_.clear();
  population_ = 0;
}

void Fleet::land(const Ship& ship) {
  field_.toggle(ship.cells, ship.group.place);
  population_ -= ship.cells.size();
}

void Fleet::land_all() {
  for (const Ship& ship : ships_) land(ship);
  ships_.clear();
}

void Fleet::step() {
  // One that lands may be near another, so the search starts again.
  for (auto ship = ships_.begin(); ship != ships_.end();) {
    if (ship->is_clear_in(field_)) {
      ++ship;
      continue;
    }
    land(*ship);
    ships_.erase(ship);
    ship = ships_.begin();
  }
  field_.step();
  for (Ship& ship : ships_) ship.group.place += ship.travel;
}

void Fleet::lift(const Control& control) {
  if (ships_.size() >= kMostShips) return;
  for (Spots& cells : field_.lone_movers()) {
    const Spot place = cells[0];
    for (Spot& cell : cells) cell -= place;
    const Sorter::Shape* shape = sorter_.shape_for(cells, Field::kStride, control);
    if (shape == nullptr || !shape->moves() || Field::kStride % shape->period != 0) continue;
    const Sorter::Group group{shape, place};
    // A leaf may be listed twice; the second time, its ship meets itself.
    const auto may_meet = [&](const Ship& other) {
      return Sorter::last_encounter(group, other.group, 0) != 0;
    };
    if (std::ranges::any_of(ships_, may_meet)) continue;
    field_.toggle(cells, place);
    population_ += cells.size();
    const Spot travel =
        spot_at(shape->axes[0].travel, shape->axes[1].travel) * (Field::kStride / shape->period);
    ships_.push_back({group, std::move(cells), travel});
  }
}

}  // namespace hashlife

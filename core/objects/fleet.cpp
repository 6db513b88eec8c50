#include "objects/fleet.hpp"

namespace hashlife {
namespace {

// Each new ship is tried against all the others.
constexpr std::size_t kMostShips = 512;
constexpr unsigned kLargestShip = 18;

}  // namespace

void Fleet::clear() {
  ships_.clear();
  population_ = 0;
}

void Fleet::land(const Ship& ship) {
  tiles_.toggle(ship.shape->phases[0], ship.place);
  population_ -= ship.shape->phases[0].size();
}

void Fleet::land_all() {
  for (const Ship& ship : ships_) land(ship);
  ships_.clear();
}

void Fleet::step() {
  // One that lands may be near another, so the search starts again.
  for (auto ship = ships_.begin(); ship != ships_.end();) {
    if (tiles_.is_clear(ship->airspace.moved(ship->place))) {
      ++ship;
      continue;
    }
    land(*ship);
    ships_.erase(ship);
    ship = ships_.begin();
  }
  tiles_.tidy();
  tiles_.step();
  tiles_.step();
  for (Ship& ship : ships_) ship.place += ship.travel;
}

void Fleet::lift() {
  for (std::size_t i = 0; i < tiles_.computed().size() && ships_.size() < kMostShips; ++i) {
    const Id tile = tiles_.computed()[i];
    const unsigned count = tiles_.population_of(tile);
    if (!tiles_.changed(i) || count < 3 || count > kLargestShip || count != tiles_.former_population(i))
      continue;
    Spots cells = tiles_.cells_of(tile);
    const Box box = Box::round(cells);
    if (std::max(box.width(), box.height()) > 7) continue;
    const Spot place = place_of(cells[0]);
    const Shape* const shape = shapes_.find(moved(std::move(cells), -place), kStride);
    if (shape == nullptr || shape->travel == 0 || kStride % shape->period() != 0) continue;
    const Spot travel = shape->travel * (kStride / shape->period());
    const Ship ship{shape, place, travel,
                    shape->box.joined(shape->box.moved(travel - shape->travel)).grown(kStride + 1)};
    const auto may_meet = [&](const Ship& other) {
      const auto near = Ash<std::int64_t>::encounter(ship.group(), other.group(), 2);
      return near && near->last >= 0;
    };
    if (std::ranges::any_of(ships_, may_meet)) continue;
    tiles_.toggle(shape->phases[0], place);
    population_ += count;
    ships_.push_back(ship);
  }
}

}  // namespace hashlife

#pragma once

// Gliders in flight would be a third of the work of a soup. So a lone spaceship is lifted off the tiles, and
// only its position is kept up to date. It is put back as soon as anything comes near: nothing is assumed
// about escape.

#include "objects/ash.hpp"

namespace hashlife {

class Fleet {
 public:
  /// The generations in a step, which goes from the tiles' first grid to their second and back.
  static constexpr unsigned kStride = 2 * Tiles::kStride;

  Fleet(Tiles& tiles, Shapes& shapes) : tiles_(tiles), shapes_(shapes) {}

  void clear();
  /// Advances the tiles and the ships.
  void step();
  /// Takes those lone spaceships that are alike at every step and meet none of the others.
  void lift();
  void land_all();

  std::uint64_t population() const { return tiles_.population() + population_; }

 private:
  struct Ship {
    const Shape* shape;
    Spot place;
    Spot travel;   // in a step
    Box airspace;  // from `place`: where no other cell may be, if it is to fly for a step

    Group<std::int64_t> group() const { return {shape, x_of(place), y_of(place)}; }
  };

  void land(const Ship& ship);

  Tiles& tiles_;
  Shapes& shapes_;
  std::vector<Ship> ships_;
  std::uint64_t population_ = 0;
};

}  // namespace hashlife

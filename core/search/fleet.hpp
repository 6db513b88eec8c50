#pragma once

// Gliders in flight would be a third of the work of a soup. So a lone spaceship is lifted out of the field
// and flies on paper, and is put back as soon as anything comes near it. Nothing is assumed about escape.

#include "search/sorter.hpp"

namespace hashlife {

class Fleet {
 public:
  Fleet(Field& field, Sorter& sorter) : field_(field), sorter_(sorter) {}

  void clear();
  /// Advances the field and the ships.
  void step();
  /// Takes those of the field's lone spaceships that are alike at every step and meet none of the others.
  void lift(const Control& control);
  void land_all();
  std::uint64_t population() const { return field_.population() + population_; }

 private:
  struct Ship {
    Sorter::Group group;
    Spots cells;  // from the group's place
    Spot travel;  // in a step

    bool is_clear_in(const Field& field) const;
  };

  void land(const Ship& ship);

  Field& field_;
  Sorter& sorter_;
  std::vector<Ship> ships_;
  std::uint64_t population_ = 0;
};

}  // namespace hashlife

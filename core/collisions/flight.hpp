#pragma once

// A ship is undisturbed at some time if stepping it together with the cells near it gives the same as
// stepping them apart. It can have come from infinitely far if that holds at all earlier times. Only finitely
// many need trying: it is near a body of another velocity for a short while, and near one of its own
// periodically.

#include "collisions/small_patterns.hpp"
#include "objects/ash.hpp"

namespace hashlife::collisions {

/// Anything periodic, on the heading that it would keep if it were alone.
struct Body {
  using Placed = Ash<std::int64_t>::Placed;

  const Shape* shape;
  std::int64_t x;  ///< of its first cell, `phase` generations before time 0
  std::int64_t y;
  std::int64_t phase = 0;  ///< less than its period

  Placed at(std::int64_t time) const { return Ash<std::int64_t>::placed({shape, x, y}, time + phase); }
  Spots cells(std::int64_t time) const;
};

/// What `other` gains on `one` along each axis, in lowest terms: (0,0) if they have one velocity.
std::array<std::int64_t, 2> drift(const Shape& one, const Shape& other);

class Airspace {
 public:
  struct Clash {
    std::size_t other;
    std::int64_t time;
  };

  explicit Airspace(Shapes& shapes) : shapes_(shapes), reach_(2 * shapes.rule().range()) {}

  /// Cells that are further apart than this cannot affect the same cell.
  std::int64_t reach() const { return reach_; }
  /// Whether it is disturbed in the step from `time`, by `others` but itself, or by the cells of `scenery`.
  bool is_disturbed(const Body& ship, std::int64_t time, std::span<const Body> others,
                    const Spots& scenery = {});
  /// Some time before 0 at which it was, if there is any.
  std::optional<Clash> past_clash(const Body& ship, std::span<const Body> others);
  /// Whether any of their cells are within reach.
  bool are_near(const Body& one, const Body& other, std::int64_t time) const;

 private:
  void gather(const Spots& cells, Spot by, const Box& box);

  Shapes& shapes_;
  std::int64_t reach_;
  Spots near_;
  Spots both_;
};

}  // namespace hashlife::collisions

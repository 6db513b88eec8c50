#pragma once

#include <vector>

#include "hashlife/geometry.hpp"

namespace hashlife {

/// A cell of a small pattern in one word: y, x and the state. Spots sort in reading order, and one with no
/// state is a displacement, which can be added to any.
using Spot = std::int64_t;
/// In reading order.
using Spots = std::vector<Spot>;

/// Coordinates are smaller than this, in magnitude.
constexpr std::int64_t kSpotReach = std::int64_t{1} << 27;

constexpr Spot spot_at(std::int64_t x, std::int64_t y, unsigned state = 0) {
  return (y * 2 * kSpotReach + x) * 256 + state;
}
constexpr std::int64_t y_of(Spot spot) { return (spot + kSpotReach * 256) >> 36; }
constexpr std::int64_t x_of(Spot spot) { return (spot >> 8) - y_of(spot) * 2 * kSpotReach; }
constexpr unsigned state_of(Spot spot) { return spot & 255; }
constexpr Spot place_of(Spot spot) { return spot & ~Spot{255}; }
inline Point point_of(Spot spot) { return {x_of(spot), y_of(spot)}; }

inline std::vector<Point> points_of(const Spots& cells) {
  std::vector<Point> points(cells.size());
  std::ranges::transform(cells, points.begin(), point_of);
  return points;
}

inline Spots moved(Spots cells, Spot by) {
  for (Spot& cell : cells) cell += by;
  return cells;
}

/// The cells from `left` to `right` and from `top` to `bottom`, all four included.
struct Box {
  std::int64_t left = 0;
  std::int64_t top = 0;
  std::int64_t right = -1;
  std::int64_t bottom = -1;

  static Box round(const Spots& cells) {
    if (cells.empty()) return {};
    const auto [west, east] = std::ranges::minmax(cells, {}, x_of);
    return {x_of(west), y_of(cells.front()), x_of(east), y_of(cells.back())};
  }

  std::int64_t width() const { return right - left + 1; }
  std::int64_t height() const { return bottom - top + 1; }
  Box grown(std::int64_t by) const { return {left - by, top - by, right + by, bottom + by}; }
  Box moved(Spot by) const { return {left + x_of(by), top + y_of(by), right + x_of(by), bottom + y_of(by)}; }
  Box joined(const Box& other) const {
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
  }
  bool meets(const Box& other) const {
    return left <= other.right && other.left <= right && top <= other.bottom && other.top <= bottom;
  }
  /// Calls visit(x, y) for each of its places that is not in `inner`, in reading order.
  template <class Visit>
  void for_each_outside(const Box& inner, const Visit& visit) const {
    for (std::int64_t y = top; y <= bottom; ++y) {
      for (std::int64_t x = left; x <= right; ++x) {
        if (inner.meets({x, y, x, y})) x = inner.right + 1;
        visit(x, y);
      }
    }
  }
};

}  // namespace hashlife

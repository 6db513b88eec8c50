#pragma once

#include <cstdint>
#include <vector>

#include "hashlife/geometry.hpp"

namespace hashlife {

/// A cell of a soup: a `Point` in one word, which sorts in reading order and adds like a vector. Coordinates
/// stay within 2^30, since soups are not run for longer.
using Spot = std::int64_t;
using Spots = std::vector<Spot>;

constexpr Spot spot_at(std::int64_t x, std::int64_t y) { return y * (std::int64_t{1} << 32) + x; }
constexpr std::int64_t x_of(Spot spot) { return static_cast<std::int32_t>(spot); }
constexpr std::int64_t y_of(Spot spot) { return (spot - x_of(spot)) >> 32; }

inline std::vector<Point> points_of(const Spots& spots) {
  std::vector<Point> points;
  points.reserve(spots.size());
  for (const Spot spot : spots) points.push_back({x_of(spot), y_of(spot)});
  return points;
}

}  // namespace hashlife

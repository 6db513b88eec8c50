#pragma once

#include "objects/settler.hpp"

namespace hashlife {

constexpr std::size_t kMostAshCells = 2'000'000;

/// The cells of a pattern; if it is very wide, with each gap of empty rows or columns cut down to `widest`.
/// So a pattern of any width fits on tiles, and cells that are closer than that keep their distance.
class ClosedUp {
 public:
  /// Throws `InputError` if there are too many cells for their objects to be counted.
  ClosedUp(const Pattern& pattern, std::int64_t widest);
  /// With gaps that nothing can cross in so many generations.
  static ClosedUp for_watch(const Pattern& pattern, std::size_t generations);

  const Spots& spots() const { return spots_; }
  /// Where one of them is in the pattern.
  const Point& origin_of(Spot place) const {
    return cells_[std::ranges::lower_bound(spots_, place) - spots_.begin()].place;
  }

 private:
  Reservation lists_;
  std::vector<Cell> cells_;
  Spots spots_;
};

/// `Settler::watch`, for a pattern of any width.
std::optional<Ash<BigInt>> watched_ash(Settler& settler, const Pattern& pattern, std::size_t generations);

/// The parts of a pattern that kept apart for some generations.
struct Clusters {
  std::vector<Group<BigInt>> periodic;  ///< their shapes last until the settler starts again
  std::vector<Pattern> restless;
};

/// None if the pattern grows too much meanwhile, which it cannot in four generations.
std::optional<Clusters> watched_clusters(Settler& settler, const Pattern& pattern, std::size_t generations);

/// The cells of a small pattern, measured from a place near it.
Spots spots_from(const std::vector<Cell>& listed, const Point& origin);

/// The groups at some time. All else comes from `like`.
Pattern pattern_of(std::span<const Group<BigInt>> groups, const BigInt& time, const Pattern& like);
Pattern pattern_of(const Spots& spots, const Point& origin, const Pattern& like);

}  // namespace hashlife

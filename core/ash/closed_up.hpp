#pragma once

#include "objects/standing.hpp"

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
  std::vector<Group<BigInt>> origins_of(const std::vector<Group<std::int64_t>>& groups) const;

 private:
  Reservation lists_;
  std::vector<Cell> cells_;
  Spots spots_;
};

/// `Settler::find_groups`, for a pattern of any width.
std::optional<Ash<BigInt>> watched_ash(Settler& settler, const Pattern& pattern, std::size_t generations);

/// The parts of a pattern that kept apart for some generations.
struct Clusters {
  std::vector<Group<BigInt>> periodic;  ///< their shapes last until the settler starts again
  std::vector<Pattern> restless;
};

/// None if the pattern grows too much meanwhile, which it cannot in four generations.
std::optional<Clusters> watched_clusters(Settler& settler, const Pattern& pattern, std::size_t generations);

/// `standing_groups`, for a pattern of any width.
std::vector<Group<BigInt>> standing_groups(Settler& settler, const Pattern& pattern,
                                           std::size_t longest_watch = kStandingWatch);

/// Runs `work(settler)` with the settler that the pattern's universe keeps for its rule.
template <class Work>
auto with_settler(const Pattern& pattern, const Work& work) {
  return with_store(pattern,
                    [&](Store& /*store*/) { return work(Settler::of(Access(pattern), pattern.rule())); });
}

/// True if its objects can be told apart.
inline bool has_objects(const Pattern& pattern) {
  return Settler::objection(pattern.rule()).empty() && pattern.occupied().population() <= kMostAshCells;
}

/// The cells of a small pattern, measured from a place near it.
Spots spots_from(const std::vector<Cell>& listed, const Point& origin);

/// The groups at some time. All else comes from `like`.
Pattern pattern_of(std::span<const Group<BigInt>> groups, const BigInt& time, const Pattern& like);
Pattern pattern_of(const Spots& spots, const Point& origin, const Pattern& like);

}  // namespace hashlife

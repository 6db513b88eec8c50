#include "ash/closed_up.hpp"

#include "pattern/access.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kBytesPerListedCell = 192;

// For each coordinate along one axis, one in the same order with every gap cut to at most `widest`.
std::map<BigInt, std::int64_t> closed_up(const std::vector<Cell>& cells, BigInt Point::* axis,
                                         std::int64_t widest, const Budget& budget) {
  std::map<BigInt, std::int64_t> places;
  for (const Cell& cell : cells) {
    budget.tick();
    places[cell.place.*axis];
  }
  std::int64_t at = -kSpotReach / 2;
  const BigInt* previous = nullptr;
  for (auto& [original, place] : places) {
    place = at += previous != nullptr ? std::min<BigInt>(original - *previous, widest).int64() : 0;
    previous = &original;
  }
  if (at > kSpotReach / 2) throw InputError("too many objects, too far apart, for a census");
  return places;
}

void append_cells(std::vector<Cell>& cells, const Spots& spots, const Point& origin) {
  for (const Spot cell : spots)
    cells.push_back({point_of(cell) + origin, static_cast<std::uint8_t>(state_of(cell))});
}

}  // namespace

ClosedUp::ClosedUp(const Pattern& pattern, std::int64_t widest) : lists_(Access(pattern).budget()) {
  const BigInt count = pattern.occupied().population();
  if (count > kMostAshCells) {
    throw InputError("too many cells for a census: " + with_commas(count) + ", and the most is " +
                     with_commas(kMostAshCells));
  }
  lists_.add(count.low_bits() * kBytesPerListedCell);
  cells_ = pattern.state_cells();
  if (const Rect box = pattern.extent().value_or(Rect{}); std::max(box.width, box.height) < kSpotReach / 2) {
    spots_ = spots_from(cells_, box.corner());
    return;
  }
  const auto columns = closed_up(cells_, &Point::x, widest, lists_.budget());
  const auto rows = closed_up(cells_, &Point::y, widest, lists_.budget());
  spots_.reserve(cells_.size());
  for (const auto& [place, state] : cells_) {
    lists_.budget().tick();
    spots_.push_back(spot_at(columns.at(place.x), rows.at(place.y), state));
  }
}

ClosedUp ClosedUp::for_watch(const Pattern& pattern, std::size_t generations) {
  return {pattern,
          static_cast<std::int64_t>(2 * (generations + Fleet::kStride + 1) * pattern.rule().range() + 1)};
}

std::vector<Group<BigInt>> ClosedUp::origins_of(const std::vector<Group<std::int64_t>>& groups) const {
  std::vector<Group<BigInt>> placed;
  placed.reserve(groups.size());
  for (const auto& [shape, x, y] : groups) {
    const Point& place = origin_of(spot_at(x, y));
    placed.push_back({shape, place.x, place.y});
  }
  return placed;
}

std::optional<Ash<BigInt>> watched_ash(Settler& settler, const Pattern& pattern, std::size_t generations) {
  const ClosedUp close = ClosedUp::for_watch(pattern, generations);
  settler.start(close.spots());
  const std::optional<Ash<std::int64_t>> ash = settler.find_groups(generations, ~std::uint64_t{0});
  if (!ash) return std::nullopt;
  return Ash(close.origins_of(ash->groups()), generations, settler.shapes());
}

std::optional<Clusters> watched_clusters(Settler& settler, const Pattern& pattern, std::size_t generations) {
  const ClosedUp close = ClosedUp::for_watch(pattern, generations);
  settler.start({});
  const std::optional<Settler::Watched> seen = settler.trace_envelope(close.spots(), generations);
  if (!seen) return std::nullopt;
  const Grouping all = watched_groups(seen->cells, seen->envelope, generations, settler.shapes(), false);
  Clusters found{close.origins_of(all.periodic), {}};
  for (const Spots& cluster : all.restless) {
    const Spot first = place_of(cluster[0]);
    found.restless.push_back(pattern_of(moved(cluster, -first), close.origin_of(first), pattern));
  }
  return found;
}

std::vector<Group<BigInt>> standing_groups(Settler& settler, const Pattern& pattern,
                                           std::size_t longest_watch) {
  const ClosedUp close = ClosedUp::for_watch(pattern, longest_watch);
  return close.origins_of(standing_groups(settler, close.spots(), longest_watch));
}

Spots spots_from(const std::vector<Cell>& listed, const Point& origin) {
  Spots cells;
  cells.reserve(listed.size());
  for (const auto& [place, state] : listed)
    cells.push_back(spot_at((place.x - origin.x).int64(), (place.y - origin.y).int64(), state));
  return cells;
}

Pattern pattern_of(std::span<const Group<BigInt>> groups, const BigInt& time, const Pattern& like) {
  std::vector<Cell> cells;
  for (const Group<BigInt>& group : groups) {
    const auto [phase, x, y] = Ash<BigInt>::placed(group, time);
    append_cells(cells, group.shape->phases[phase], {x, y});
  }
  return with_cells(like, cells);
}

Pattern pattern_of(const Spots& spots, const Point& origin, const Pattern& like) {
  std::vector<Cell> cells;
  append_cells(cells, spots, origin);
  return with_cells(like, cells);
}

}  // namespace hashlife

#include "objects/standing.hpp"
#include <set>
#include "objects/untangle.hpp"

namespace hashlife {
namespace {

// Periods up to this are tried however short the watch is.
constexpr std::size_t kShortPeriods = 64;
// Ships that each seem whole may shield each other's sparks, so those that fly close are watched this long.
constexpr std::size_t kFlotillaWatch = 32;
// Restless clusters are searched for ships after the watch of this length and one of four times it, unless
// they are too large.
constexpr std::size_t kTangleWatch = 128;
constexpr std::size_t kMostTangledCells = 3000;
constexpr std::size_t kMostIntruders = 48;

class Claims {
 public:
  Claims(const Spots& cells, Shapes& shapes)
      : cells_(cells), shapes_(shapes), owners_(cells.size(), kNobody), unclaimed_(cells.size()) {}

  bool is_complete() const { return unclaimed_ == 0; }

  // Returns its restless clusters.
  std::vector<Spots> add(Grouping found, std::size_t most_period) {
    for (const Spots& ship : found.ships) {
      if (!std::ranges::all_of(ship, [&](Spot cell) { return std::ranges::binary_search(cells_, cell); }))
        continue;
      if (const Shape* const shape = shapes_.find_anywhere(ship, most_period))
        add_groups(found.periodic, *shape, place_of(ship[0]), shapes_);
    }
    for (const Group<std::int64_t>& group : found.periodic) claim(group);
    return std::move(found.restless);
  }

  // A body that was soon disturbed is tried only for short periods.
  void search(const Spots& cluster, std::size_t most_period) {
    const auto is_open = [&](const Spots& some) {
      return std::ranges::any_of(some, [&](Spot cell) { return owner_of(cell) == kNobody; });
    };
    const auto guess = [&](const Spots& some, std::size_t generations) {
      if (!is_open(some)) return;
      const Spot first = place_of(some[0]);
      const Shapes::Fate fate = shapes_.fate(moved(some, -first), generations);
      Grouping found;
      if (fate.shape != nullptr) add_groups(found.periodic, *fate.shape, first, shapes_);
      if (fate.ship != nullptr) found.ships.push_back(moved(*fate.ship, first));
      add(std::move(found), generations);
    };
    if (cluster.size() > kMostTangledCells || !is_open(cluster)) return;
    for (const auto& [some, alone] : untangled(cluster, kTangleWatch, shapes_))
      guess(some, alone < 8 ? kShortPeriods : most_period);
    // A large ship may hit something before its own parts have met. So each known group is left out in turn.
    std::set<std::size_t> known;
    for (const Spot cell : cluster) known.insert(owner_of(cell));
    known.erase(kNobody);
    if (known.size() > kMostIntruders) return;
    for (const std::size_t intruder : known) {
      Spots rest = cluster;
      std::erase_if(rest, [&](Spot cell) { return owner_of(cell) == intruder; });
      guess(rest, most_period);
    }
  }

  Spots without_ships() const {
    Spots rest;
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      if (owners_[i] == kNobody || groups_[owners_[i]].shape->travel == 0) rest.push_back(cells_[i]);
    }
    return rest;
  }

  // The cells of the groups that are near another. All must be claimed.
  Spots crowded(std::int64_t reach) const {
    const std::vector<std::size_t> labels = clusters(cells_, reach, shapes_.budget());
    std::vector<std::size_t> sizes(cells_.size());
    for (const std::size_t label : labels) ++sizes[label];
    Spots some;
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      if (sizes[labels[i]] != groups_[owners_[i]].shape->phases[0].size()) some.push_back(cells_[i]);
    }
    return some;
  }

  std::vector<Group<std::int64_t>> take() {
    std::erase_if(groups_, [](const Group<std::int64_t>& group) { return group.shape == nullptr; });
    return std::move(groups_);
  }

 private:
  static constexpr std::size_t kNobody = SIZE_MAX;

  std::size_t owner_of(Spot cell) const {
    return owners_[std::ranges::lower_bound(cells_, cell) - cells_.begin()];
  }

  // Only if that cuts no earlier group.
  void claim(const Group<std::int64_t>& group) {
    shapes_.budget().tick();
    std::vector<std::size_t> places;
    std::map<std::size_t, std::size_t> covered;  // cells, by earlier group
    auto at = cells_.begin();
    for (const Spot cell : cells_of(group)) {
      at = std::lower_bound(at, cells_.end(), cell);
      places.push_back(at - cells_.begin());
      if (owners_[places.back()] != kNobody) ++covered[owners_[places.back()]];
    }
    for (const auto& [earlier, count] : covered) {
      if (count != groups_[earlier].shape->phases[0].size() || count == places.size()) return;
    }
    for (const auto& [earlier, count] : covered) groups_[earlier].shape = nullptr;
    for (const std::size_t place : places)
      unclaimed_ -= std::exchange(owners_[place], groups_.size()) == kNobody ? 1 : 0;
    groups_.push_back(group);
  }

  const Spots& cells_;
  Shapes& shapes_;
  std::vector<Group<std::int64_t>> groups_;  // one that has been replaced has no shape
  std::vector<std::size_t> owners_;          // by cell
  std::size_t unclaimed_;
};

}  // namespace

std::vector<Group<std::int64_t>> standing_groups(Settler& settler, const Spots& cells,
                                                 std::size_t longest_watch) {
  settler.start({});
  Shapes& shapes = settler.shapes();
  const std::int64_t range = shapes.rule().range();
  Claims claims(cells, shapes);
  for (const std::int64_t reach : {range, 2 * range, 4 * range}) {
    if (!claims.is_complete())
      claims.add(clustered(cells, cells, reach, kShortPeriods, shapes), kShortPeriods);
  }
  const auto watch = [&](const Spots& some, std::size_t generations) {
    const std::size_t most_period = std::max(generations, kShortPeriods);
    const auto seen = some.empty() ? std::nullopt : settler.trace_envelope(some, generations);
    return seen ? claims.add(clustered(some, seen->envelope, 2 * range, most_period, shapes), most_period)
                : std::vector<Spots>();
  };
  for (std::size_t generations = 8; generations <= longest_watch; generations *= 2) {
    if (claims.is_complete()) {
      if (generations == kFlotillaWatch) watch(claims.crowded(8 * range), generations);
      continue;
    }
    const std::vector<Spots> restless = watch(cells, generations);
    // Ships that are about to hit something would hide what it is.
    if (const Spots rest = claims.without_ships(); !claims.is_complete() && rest.size() < cells.size())
      watch(rest, generations);
    if (generations != std::min(kTangleWatch, longest_watch) && generations != 4 * kTangleWatch) continue;
    for (const Spots& cluster : restless) claims.search(cluster, std::max(longest_watch / 2, kShortPeriods));
  }
  return claims.take();
}

}  // namespace hashlife

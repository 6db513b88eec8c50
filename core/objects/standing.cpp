#include "objects/standing.hpp"

namespace hashlife {
namespace {

// Periods up to this are tried however short the watch is.
constexpr std::size_t kShortPeriods = 64;
// Ships that each seem whole may shield each other's sparks, so those that fly close are watched this long.
constexpr std::size_t kFlotillaWatch = 32;

class Claims {
 public:
  Claims(const Spots& cells, Shapes& shapes)
      : cells_(cells), shapes_(shapes), owners_(cells.size(), kNobody), unclaimed_(cells.size()) {}

  bool is_complete() const { return unclaimed_ == 0; }

  void add(Grouping found, std::size_t most_period) {
    for (const Spots& ship : found.ships) {
      if (!std::ranges::all_of(ship, [&](Spot cell) { return std::ranges::binary_search(cells_, cell); }))
        continue;
      if (const Shape* const shape = shapes_.find_anywhere(ship, most_period))
        add_groups(found.periodic, *shape, place_of(ship[0]), shapes_);
    }
    for (const Group<std::int64_t>& group : found.periodic) claim(group);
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
    if (some.empty()) return;
    const std::size_t most_period = std::max(generations, kShortPeriods);
    if (const std::optional<Settler::Watched> seen = settler.trace_envelope(some, generations))
      claims.add(clustered(some, seen->envelope, 2 * range, most_period, shapes), most_period);
  };
  for (std::size_t generations = 8; generations <= longest_watch; generations *= 2) {
    if (claims.is_complete()) {
      if (generations == kFlotillaWatch) watch(claims.crowded(8 * range), generations);
      continue;
    }
    watch(cells, generations);
    // Ships that are about to hit something would hide what it is.
    if (const Spots rest = claims.without_ships(); !claims.is_complete() && rest.size() < cells.size())
      watch(rest, generations);
  }
  return claims.take();
}

}  // namespace hashlife

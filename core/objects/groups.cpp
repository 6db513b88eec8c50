#include "objects/groups.hpp"

#include <set>

namespace hashlife {
namespace {

Grouping try_clusters(const Spots& cells, const Spots& envelope, std::int64_t reach, std::size_t most_period,
                      Shapes& shapes, bool needs_all) {
  Grouping found;
  all_clusters(cells, envelope, reach, shapes.budget(), [&](Spot first, const Spots& members) {
    const Shapes::Fate fate = shapes.fate(members, most_period);
    if (fate.shape != nullptr) {
      add_groups(found.periodic, *fate.shape, first, shapes);
      return true;
    }
    found.restless.push_back(moved(members, first));
    if (fate.ship != nullptr) found.ships.push_back(moved(*fate.ship, first));
    if (!needs_all || fate.ship != nullptr || fate.dies) return true;
    found.ships.clear();
    return false;
  });
  return found;
}

// Makes a group of each ship that is exactly some of the restless clusters.
void join_sparks(Grouping& found, std::size_t most_period, Shapes& shapes) {
  std::vector<std::pair<Spot, std::size_t>> homes;
  for (std::size_t cluster = 0; cluster < found.restless.size(); ++cluster) {
    for (const Spot cell : found.restless[cluster]) homes.emplace_back(cell, cluster);
  }
  std::ranges::sort(homes);
  for (const Spots& ship : std::exchange(found.ships, {})) {
    std::set<std::size_t> members;
    std::size_t size = 0;
    const bool is_there = std::ranges::all_of(ship, [&](Spot cell) {
      shapes.budget().tick();
      const auto home = std::ranges::lower_bound(homes, std::pair<Spot, std::size_t>(cell, 0));
      if (home == homes.end() || home->first != cell) return false;
      if (members.insert(home->second).second) size += found.restless[home->second].size();
      return !found.restless[home->second].empty();
    });
    const Shape* const shape =
        is_there && size == ship.size() ? shapes.find_anywhere(ship, most_period) : nullptr;
    if (shape == nullptr) continue;
    add_groups(found.periodic, *shape, place_of(ship[0]), shapes);
    for (const std::size_t cluster : members) found.restless[cluster].clear();
  }
  std::erase_if(found.restless, [](const Spots& cluster) { return cluster.empty(); });
}

}  // namespace

Grouping clustered(const Spots& cells, const Spots& envelope, std::int64_t reach, std::size_t most_period,
                   Shapes& shapes) {
  return try_clusters(cells, envelope, reach, most_period, shapes, false);
}

Grouping watched_groups(const Spots& cells, const Spots& envelope, std::size_t watched, Shapes& shapes,
                        bool needs_all) {
  Grouping found = try_clusters(cells, envelope, 2 * shapes.rule().range(), watched, shapes, needs_all);
  if (!found.ships.empty()) join_sparks(found, watched, shapes);
  return found;
}

void add_groups(std::vector<Group<std::int64_t>>& groups, const Shape& shape, Spot place, Shapes& shapes) {
  if (shape.travel == 0) return groups.push_back({&shape, x_of(place), y_of(place)});
  for (const auto& [member, offset] : shapes.flock(shape))
    groups.push_back({member, x_of(place + offset), y_of(place + offset)});
}

}  // namespace hashlife

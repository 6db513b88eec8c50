#include "collisions/small_patterns.hpp"

#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "objects/settler.hpp"
#include "pattern/access.hpp"
#include "rule/spelling.hpp"

namespace hashlife::collisions {

Rule steady_rule(const Rule& rule) {
  Rule base = rule.base();
  const auto refuse = [&](const std::string& need, const std::string& cause) {
    throw InputError("collisions and their censuses need " + need + ", and " + rule.name() + " " + cause);
  };
  if (base.many_states()) refuse("two states", "has " + std::to_string(base.states()));
  if (base.grid().bounded()) refuse("the open plane", "is bounded");
  if (base.strobes()) refuse("a steady background", "alternates (B0 without S8)");
  if (const std::string why = Settler::objection(base); !why.empty())
    throw InputError("cannot take a census: " + why);
  return base.definition().empty() ? base : Rule::parse(map_name(base.table()));
}

Spots listed_cells(const Pattern& pattern) {
  const Rect box = pattern.bounds().value_or(Rect{});
  if (pattern.population() > kMostListedCells || std::max(box.width, box.height) > kSpotReach / 2) {
    throw InputError("the pattern may have up to " + with_commas(kMostListedCells) + " cells and be " +
                     with_commas(kSpotReach / 2) + " across; it has " + with_commas(pattern.population()) +
                     ", in " + with_commas(box.width) + " x " + with_commas(box.height));
  }
  Spots cells;
  for (const Point& cell : pattern.cells())
    cells.push_back(spot_at((cell.x - box.x).int64(), (cell.y - box.y).int64(), 1));
  return cells;
}

Spots cells_of_rle(std::string_view rle) {
  std::optional<Spots> cells =
      rle == "!" ? Spots() : cells_of_bare_rle(rle, kSpotReach / 2, kMostListedCells);
  if (!cells) throw InputError(in_quotes(rle) + " is not plain RLE");
  return std::move(*cells);
}

Spots all_alive(Spots cells) {
  for (Spot& cell : cells) cell = place_of(cell) + 1;
  return cells;
}

Spots halo_of(const Spots& cells, std::int64_t reach) {
  Spots places = cells;
  for (const Spot along : {spot_at(1, 0), spot_at(0, 1)}) {
    for (const Spot cell : std::exchange(places, {})) {
      for (std::int64_t by = -reach; by <= reach; ++by) places.push_back(place_of(cell) + by * along);
    }
    std::ranges::sort(places);
    places.erase(std::unique(places.begin(), places.end()), places.end());
  }
  return places;
}

std::optional<Spot> nearest_copy(const Spots& part, const Spots& whole, std::int64_t reach) {
  const auto length = [](Spot by) { return x_of(by) * x_of(by) + y_of(by) * y_of(by); };
  std::optional<Spot> nearest;
  Spots halo;
  for (const Spot cell : whole) {
    const Spot by = cell - part[0];
    const auto is_there = [&](Spot own) { return std::ranges::binary_search(whole, place_of(own) + by + 1); };
    if ((nearest && length(*nearest) <= length(by)) || !std::ranges::all_of(part, is_there)) continue;
    if (halo.empty()) halo = halo_of(part, reach);
    if (std::ranges::count_if(halo, is_there) == std::ssize(part)) nearest = by;
  }
  return nearest;
}

SmallWorld::SmallWorld(Universe universe, const Rule& rule)
    : universe_(std::move(universe)),
      program_(with_store(universe_, [&](Store& /*store*/) { return Access(universe_).program(rule); })),
      shapes_(*program_, Access(universe_).budget()) {}

Spots SmallWorld::read(std::string_view text) const {
  return listed_cells(universe_.read_text(text, {.rule = rule()}).pattern);
}

}  // namespace hashlife::collisions

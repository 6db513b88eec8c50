#include "catalysts/form.hpp"

#include "objects/separation.hpp"

namespace hashlife::catalysts {
namespace {

// Each cell of the zone, as many times as there are cells that touch it.
Spots zone_with_repeats(const Spots& cells, const Rule& rule) {
  Spots places;
  const std::int64_t range = rule.range();
  for (std::int64_t y = -range; y <= range; ++y) {
    for (std::int64_t x = -range; x <= range; ++x) {
      if (!touch(rule, spot_at(x, y))) continue;
      for (const Spot cell : cells) places.push_back(place_of(cell) + spot_at(x, y));
    }
  }
  std::ranges::sort(places);
  return places;
}

}  // namespace

Spots zone_of(const Spots& cells, const Rule& rule) {
  Spots places = zone_with_repeats(cells, rule);
  places.erase(std::unique(places.begin(), places.end()), places.end());
  return places;
}

Form::Form(const Spots& shape, const Spots& anchored, const Rule& rule, unsigned of_kind)
    : kind(of_kind), zone(zone_of(shape, rule)), has_anchors(!anchored.empty()) {
  const Box bounds = Box::round(zone);
  const Spot to_corner = -spot_at(bounds.left, bounds.top);
  cells = moved(shape, to_corner);
  zone = moved(zone, to_corner);
  box = Box::round(cells);
  width = static_cast<int>(bounds.width());
  height = static_cast<int>(bounds.height());
  const auto rows_of = [&](const Spots& places) {
    std::vector<Row> rows(height);
    for (const Spot place : places) rows[y_of(place)] |= Row{1} << x_of(place);
    return rows;
  };
  cell_rows = rows_of(cells);
  zone_rows = rows_of(zone);
  anchor_rows = rows_of(moved(anchored, to_corner));

  const Spots repeats = zone_with_repeats(cells, rule);
  for (const Spot place : zone) {
    const auto x = static_cast<int>(x_of(place));
    const auto y = static_cast<int>(y_of(place));
    if (!rule.is_wide() && (cell_rows[y] >> x & 1) != 0) continue;
    const std::size_t count = rule.is_wide() ? 1 : std::ranges::equal_range(repeats, place).size();
    edges.push_back({x, y, static_cast<unsigned>(count), (anchor_rows[y] >> x & 1) != 0});
  }
}

}  // namespace hashlife::catalysts

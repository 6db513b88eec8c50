// The parts of `Tiles` that work with lists of cells.

#include "hashlife/error.hpp"
#include "tiles/tiles.hpp"
#include "wide/wide_field.hpp"

namespace hashlife {
namespace {

void list_row(const TileRows* rows, std::size_t planes, int y, Spot start, Spots& cells) {
  std::uint32_t any = rows[0].rows[y];
  for (std::size_t plane = 1; plane < planes; ++plane) any |= rows[plane].rows[y];
  for (; any != 0; any &= any - 1) {
    const int x = std::countr_zero(any);
    unsigned state = planes == 1 ? 1 : 0;
    for (std::size_t plane = 0; planes > 1 && plane < planes; ++plane)
      state |= (rows[plane].rows[y] >> x) % 2 << plane;
    cells.push_back(start + spot_at(x, y, state));
  }
}

Spot first_cell(Tiles::Place place, unsigned grid) {
  const std::int64_t offset = grid * Tiles::kStride;
  return spot_at(std::int64_t{place.x} * Tiles::kSide + offset,
                 std::int64_t{place.y} * Tiles::kSide + offset);
}

}  // namespace

void Tiles::toggle(const Spots& cells, Spot by) {
  by -= first_cell({0, 0}, grid_);
  // Cells come in rows, so they return to a tile that they have left. Those that are waiting are marked as
  // due.
  std::vector<Id> waiting;
  Id tile = 0;
  for (const Spot cell : cells) {
    const std::int64_t x = x_of(cell + by);
    const std::int64_t y = y_of(cell + by);
    const Place place{tile_at(x), tile_at(y)};
    if (tile == 0 || places_[tile].x != place.x || places_[tile].y != place.y) {
      tile = find_or_add(place);
      if (std::exchange(due_[grid_][tile], 2) != 2) waiting.push_back(tile);
    }
    for (std::size_t plane = 0; plane < planes_; ++plane)
      rows(tile)[plane].rows[y - place.y * kSide] ^= (state_of(cell) >> plane) % 2 << (x - place.x * kSide);
  }
  for (const Id each : waiting) touch(each);
}

Spots Tiles::cells_of(Id tile) const {
  Spots cells;
  cells.reserve(20);
  std::uint32_t used = 0;
  for (const TileRows& plane : std::span(rows(tile), planes_)) used |= plane.used_rows();
  for (; used != 0; used &= used - 1)
    list_row(rows(tile), planes_, std::countr_zero(used), first_cell(places_[tile], grid_), cells);
  return cells;
}

// Row by row through each band of tiles, so that the cells need no sorting.
Spots Tiles::listed(const TileRows* rows, std::size_t planes, unsigned grid) const {
  struct Filled {
    Spot first;
    const TileRows* planes;
    std::uint32_t rows;  // a bit for each that holds a cell
  };
  std::vector<Filled> filled;
  filled.reserve(std::min<std::size_t>(end_, 64));
  for (Id tile = 1; tile < end_; ++tile) {
    const TileRows* const own = rows + tile * planes;
    std::uint32_t used = 0;
    for (const TileRows& plane : std::span(own, planes)) used |= plane.used_rows();
    if (used != 0) filled.push_back({first_cell(places_[tile], grid), own, used});
  }
  std::ranges::sort(filled, {}, &Filled::first);
  Spots cells;
  cells.reserve(16 * filled.size());
  for (auto band = filled.begin(); band != filled.end();) {
    std::uint32_t used = 0;
    auto end = band;
    for (; end != filled.end() && y_of(end->first) == y_of(band->first); ++end) used |= end->rows;
    for (; used != 0; used &= used - 1) {
      const int y = std::countr_zero(used);
      for (auto tile = band; tile != end; ++tile) {
        if ((tile->rows >> y) % 2 == 1) list_row(tile->planes, planes, y, tile->first, cells);
      }
    }
    band = end;
  }
  return cells;
}

bool Tiles::is_clear(const Box& box) const {
  const Box own = box.moved(-first_cell({0, 0}, grid_));
  const Box span{tile_at(own.left), tile_at(own.top), tile_at(own.right), tile_at(own.bottom)};
  if (!span.meets(reach_)) return true;
  for (std::int64_t row = span.top; row <= span.bottom; ++row) {
    for (std::int64_t column = span.left; column <= span.right; ++column) {
      const Id tile = find({static_cast<std::int32_t>(column), static_cast<std::int32_t>(row)});
      if (tile == 0) continue;
      const Box part = own.moved(-spot_at(column * kSide, row * kSide));
      std::uint32_t any = 0;
      for (std::size_t plane = 0; plane < planes_; ++plane) {
        for (int y = 0; y < kSide; ++y)
          any |= y >= part.top && y <= part.bottom ? rows(tile)[plane].rows[y] : 0;
      }
      any &= (2U << std::min<std::int64_t>(part.right, kSide)) - 1;
      if (any >> std::max<std::int64_t>(part.left, 0) != 0) return false;
    }
  }
  return true;
}

void Tiles::note_ever_alive(const Spots& cells) {
  for (const Spot cell : moved(cells, -first_cell({0, 0}, grid_))) {
    const Place place{tile_at(x_of(cell)), tile_at(y_of(cell))};
    const Id tile = find_or_add(place);
    const Spot inside = cell - first_cell(place, 0);
    ever_alive_[grid_].room_for(end_)[tile].rows[y_of(inside)] |= 1U << x_of(inside);
  }
}

void Tiles::step_wide(unsigned generations) {
  if (!wide_) wide_ = std::make_shared<WideField>(program_, budget_, [] {});
  const std::uint64_t work_before = wide_->work();
  wide_->clear();
  for (Id tile = 1; tile < end_; ++tile) {
    if (is_empty(tile)) continue;
    if (std::max(std::abs(places_[tile].x), std::abs(places_[tile].y)) > kSpotReach / kSide * 7 / 8)
      throw InputError("the objects have flown too far apart to be counted");
    wide_->add(cells_of(tile));
  }
  grid_ ^= 1;
  if (is_watching_) note_ever_alive(wide_->spots());
  for (; generations > 0; --generations) {
    wide_->step({}, std::exchange(odd_, !odd_));
    if (is_watching_) note_ever_alive(wide_->spots());
  }
  std::fill_n(cells_[grid_].data(), end_ * planes_, TileRows{});
  for (Array<std::uint8_t>& due : due_) std::fill_n(due.data(), end_, 0);
  if (grid_ == 0) {
    std::fill_n(populations_.data(), end_, 0);
    population_ = 0;
  }
  toggle(wide_->spots());
  work_ += wide_->work() - work_before + 1;
  // Tile 0 stands for the work, so that the pattern is not taken to be asleep.
  computed_[0] = changes_[0] = 0;
  computed_count_ = 1;
}

Spots Tiles::envelope(std::size_t generations, const std::function<bool()>& may_go_on) {
  for (Array<TileRows>& seen : ever_alive_) std::fill_n(seen.data(), seen.size(), TileRows{});
  // A sleeping tile repeats its last two steps, so it is enough that all are computed once on each grid.
  last_steps_.fill(kNeverStepped);
  is_watching_ = true;
  const bool uses_both_grids = generations > kStride;
  do {
    step(std::min<std::size_t>(generations, kStride));
    generations -= std::min<std::size_t>(generations, kStride);
  } while (generations > 0 && (grid_ == 1 || may_go_on()));
  is_watching_ = false;

  const auto seen_on = [&](unsigned grid) { return listed(ever_alive_[grid].room_for(end_), 1, grid); };
  Spots places = generations > 0 ? Spots() : seen_on(grid_);
  if (uses_both_grids && generations == 0) {
    const Spots one = std::exchange(places, {});
    std::ranges::set_union(one, seen_on(1 - grid_), std::back_inserter(places));
  }
  for (Array<TileRows>& seen : ever_alive_) seen.resize(std::min<std::size_t>(seen.size(), 256));
  return places;
}

}  // namespace hashlife

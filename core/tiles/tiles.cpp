#include "tiles/tiles.hpp"

namespace hashlife {
namespace {

constexpr Id kUncrowded = 1024;
constexpr std::size_t kTilesInBlock = 8 * TileBatch::kMost;
constexpr std::size_t kWorthSharing = 4 * kTilesInBlock;

// Never 0, which a map cannot hold.
std::uint64_t key_of(Tiles::Place place) {
  return std::bit_cast<std::uint64_t>(place) ^ (std::uint64_t{1} << 63);
}

template <class T>
std::array<Array<T>, 2> for_both_grids(Budget& budget) {
  return {Array<T>(budget), Array<T>(budget)};
}

Tiles::Place beside(Tiles::Place place, unsigned grid, std::size_t which) {
  const int way = grid == 1 ? 1 : -1;
  return {place.x + way * static_cast<int>(which % 2), place.y + way * static_cast<int>(which / 2)};
}

}  // namespace

Tiles::Tiles(const Program& program, Budget& budget, Record record, WorkerPool* pool)
    : program_(program),
      budget_(budget),
      pool_(pool != nullptr && pool->size() > 1 ? pool : nullptr),
      record_(record),
      planes_(program.planes),
      cells_(for_both_grids<TileRows>(budget)),
      sources_(for_both_grids<Quad>(budget)),
      due_(for_both_grids<std::uint8_t>(budget)),
      tallies_(for_both_grids<TileTally>(budget)),
      ever_alive_(for_both_grids<TileRows>(budget)),
      populations_(budget),
      places_(budget),
      by_place_(budget),
      computed_(budget),
      changes_(budget),
      former_populations_(budget) {
  reserve(64);
  clear();
}

// The flags of due tiles are read 64 at a time, so `tiles` is a multiple of that.
void Tiles::reserve(std::size_t tiles) {
  for (unsigned grid = 0; grid < 2; ++grid) {
    cells_[grid].resize(tiles * planes_);
    sources_[grid].resize(tiles);
    due_[grid].resize(tiles);
    if (record_ == Record::kTallies) tallies_[grid].resize(tiles);
  }
  populations_.resize(tiles);
  computed_.resize(tiles);
  changes_.resize(tiles);
  former_populations_.resize(tiles);
  places_.resize(tiles);  // last, since its size says that the others have grown
}

void Tiles::clear(bool odd) {
  for (Array<std::uint8_t>& due : due_) std::fill_n(due.data(), end_, 0);
  if (places_.size() > 16 * kUncrowded) {
    places_.resize(64);
    reserve(64);
  }
  by_place_.clear();
  end_ = 1;
  crowded_at_ = kUncrowded;
  computed_count_ = population_ = work_ = grid_ = 0;
  last_steps_.fill(kNeverStepped);
  odd_ = odd;
  is_watching_ = false;
}

Id Tiles::find(Place place) const {
  const Id* const found = by_place_.find(key_of(place));
  return found != nullptr ? *found : 0;
}

Id Tiles::find_or_add(Place place) {
  Id& known = by_place_[key_of(place)];
  if (known != 0) return known;
  if (end_ == places_.size()) reserve((end_ + end_ / 2 + 63) / 64 * 64);
  const Id tile = known = end_++;
  places_[tile] = place;
  populations_[tile] = 0;
  for (unsigned grid = 0; grid < 2; ++grid) {
    std::fill_n(&cells_[grid][tile * planes_], planes_, TileRows{});
    if (record_ == Record::kTallies) tallies_[grid][tile] = {};
  }
  link(tile);
  return tile;
}

// Neighbours that exist are always linked, so a missing link hides nothing.
void Tiles::link(Id tile) {
  const Place place = places_[tile];
  const Box own{place.x, place.y, place.x, place.y};
  reach_ = tile == 1 ? own : reach_.joined(own);
  for (unsigned grid = 0; grid < 2; ++grid) {
    sources_[grid][tile][0] = tile;
    for (std::size_t which = 1; which < 4; ++which) {
      const Id near = sources_[grid][tile][which] = find(beside(place, grid, which));
      if (near != 0) sources_[1 - grid][near][which] = tile;
    }
  }
}

Id Tiles::neighbour(Id tile, std::size_t which) {
  const Id known = sources_[grid_][tile][which];
  return known != 0 ? known : find_or_add(beside(places_[tile], grid_, which));
}

void Tiles::touch(Id tile) {
  // It no longer holds what it was computed to hold.
  due_[grid_][tile] = 1;
  std::uint32_t all = 0;
  std::uint32_t in_rim = 0;
  unsigned count = 0;
  for (int y = 0; y < kSide; ++y) {
    std::uint32_t row = 0;
    for (std::size_t plane = 0; plane < planes_; ++plane) row |= rows(tile)[plane].rows[y];
    all |= row;
    if (grid_ == 0 ? y < 8 : y >= kSide - 8) in_rim |= row;
    if (row != 0 && record_ == Record::kPopulation) count += count_bits(row);
  }
  if (grid_ == 0) population_ += count - std::int64_t{std::exchange(populations_[tile], count)};
  const std::uint32_t side = grid_ == 0 ? 0xff : 0xffU << (kSide - 8);
  const std::array<std::uint32_t, 4> seen{all, all & side, in_rim, in_rim & side};
  for (std::size_t which = 0; which < 4; ++which) {
    const Id near = seen[which] != 0 ? neighbour(tile, which) : sources_[grid_][tile][which];
    if (near != 0) due_[1 - grid_][near] = 1;
  }
}

void Tiles::list_due(unsigned grid) {
  std::uint8_t* const due = due_[grid].data();
  Id* listed = computed_.data();
  for (Id first = 0; first < end_; first += 64) {
    std::uint64_t bits = 0;
    for (std::size_t word = 0; word < 8; ++word) {
      std::uint64_t flags = 0;
      std::memcpy(&flags, due + first + 8 * word, 8);
      bits |= flags * 0x0102040810204080 >> 56 << (8 * word);
    }
    if (bits != 0) std::fill_n(due + first, 64, 0);
    for (; bits != 0; bits &= bits - 1) *listed++ = first + std::countr_zero(bits);
  }
  computed_count_ = listed - computed_.data();
}

// Computes some of the listed tiles, and makes those that read their changes due. Tile 0 stands in for any
// that must be added first. Returns the change in population.
std::int64_t Tiles::compute(std::size_t first, std::size_t count, unsigned generations) {
  const bool counts = record_ == Record::kPopulation && grid_ == 0;
  const Quad* const sources = sources_[grid_].data();
  std::uint8_t* const due = due_[1 - grid_].data();
  std::int64_t growth = 0;
  for (const std::size_t end = first + count; first < end; first += TileBatch::kMost) {
    const std::span<const Id> tiles(&computed_[first], std::min(TileBatch::kMost, end - first));
    std::uint8_t* const changes = &changes_[first];
    for (std::size_t i = 0; counts && i < tiles.size(); ++i)
      growth -= former_populations_[first + i] = populations_[tiles[i]];
    program_.kernel.step_tiles({&program_, generations, odd_},
                               {tiles.data(), tiles.size(), grid_ == 1, sources, cells_[1 - grid_].data(),
                                cells_[grid_].data(), changes, counts ? populations_.data() : nullptr,
                                tallies_[grid_].data(), is_watching_ ? ever_alive_[grid_].data() : nullptr});
    for (std::size_t i = 0; counts && i < tiles.size(); ++i) growth += populations_[tiles[i]];
    std::array<std::uint8_t, 1> nobody{};
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      const Quad near = sources[tiles[i]];
      const unsigned changed = changes[i];
      for (std::size_t which = 0; which < 4; ++which) {
        const std::array<std::uint8_t*, 2> flags{nobody.data(),
                                                 due + near[which]};  // no branch to mispredict
        std::atomic_ref(*flags[(changed >> which) % 2]).store(1, std::memory_order_relaxed);
      }
    }
  }
  return growth;
}

void Tiles::step(unsigned generations) {
  if (program_.wide) return step_wide(generations);
  grid_ ^= 1;
  // A tile may sleep only through a step like its last.
  const unsigned kind = 2 * generations + (odd_ && program_.rule.strobes() ? 1 : 0);
  if (std::exchange(last_steps_[grid_], kind) != kind) std::fill_n(&due_[grid_][1], end_ - 1, 1);
  was_idle_ = computed_count_ == 0 && work_ > 0;
  list_due(grid_);
  if (is_watching_) ever_alive_[grid_].room_for(end_);
  if (pool_ != nullptr && computed_count_ >= kWorthSharing && record_ != Record::kPopulation) {
    pool_->run((computed_count_ + kTilesInBlock - 1) / kTilesInBlock, [&](std::size_t block) {
      compute(block * kTilesInBlock, std::min(kTilesInBlock, computed_count_ - block * kTilesInBlock),
              generations);
    });
  } else {
    population_ += compute(0, computed_count_, generations);
  }
  work_ += computed_count_;
  odd_ = odd_ != (generations % 2 == 1);

  if (std::exchange(due_[1 - grid_][0], 0) == 0) return;
  for (std::size_t i = 0; i < computed_count_; ++i) {
    const Quad near = sources_[grid_][computed_[i]];
    const unsigned lacking = (near[1] == 0 ? 2 : 0) | (near[2] == 0 ? 4 : 0) | (near[3] == 0 ? 8 : 0);
    for (unsigned bits = lacking & changes_[i]; bits != 0; bits &= bits - 1) {
      const Id added = neighbour(computed_[i], std::countr_zero(bits));
      due_[1 - grid_][added] = 1;
    }
  }
}

bool Tiles::is_empty(Id tile, unsigned grid) const {
  return std::all_of(&cells_[grid][tile * planes_], &cells_[grid][tile * planes_] + planes_,
                     [](const TileRows& plane) { return plane.empty(); });
}

bool Tiles::tidy() {
  if (end_ <= crowded_at_) return false;
  std::uint8_t* const stays = changes_.data();
  for (Id tile = 1; tile < end_; ++tile) stays[tile] = due_[0][tile] | due_[1][tile];
  for (Id tile = 1; tile < end_; ++tile) {
    for (unsigned grid = 0; grid < 2; ++grid) {
      if (is_empty(tile, grid)) continue;
      for (const Id near : sources_[grid][tile].child) stays[near] = 1;
    }
  }
  computed_count_ = 0;
  was_idle_ = false;
  const auto kept = static_cast<Id>(std::count(stays + 1, stays + end_, 1));
  crowded_at_ = kUncrowded + kept + kept / 2;
  if (kept > end_ - end_ / 8) return false;

  by_place_.clear();
  const Id old_end = std::exchange(end_, 1);
  for (Id old = 1; old < old_end; ++old) {
    if (stays[old] == 0) continue;
    const Id tile = by_place_[key_of(places_[old])] = end_++;
    places_[tile] = places_[old];
    populations_[tile] = populations_[old];
    for (unsigned grid = 0; grid < 2; ++grid) {
      std::memmove(&cells_[grid][tile * planes_], &cells_[grid][old * planes_], planes_ * sizeof(TileRows));
      due_[grid][tile] = std::exchange(due_[grid][old], 0);
      if (record_ == Record::kTallies) tallies_[grid][tile] = tallies_[grid][old];
    }
    link(tile);
  }
  return true;
}

}  // namespace hashlife

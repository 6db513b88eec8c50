#pragma once

// A pattern as tiles of 24x24 cells that are stepped directly, with no hashing. Chaos, bounded grids, series
// and soups all run on it.
//
// A 32x32 square, run for four generations, gives the 24x24 cells at its centre. So there are two grids of
// tiles, the second four cells south-east of the first, and they hold the pattern by turns:
//
//     +-------+-------+
//     |  #####|##     |
//     |  #####|##     |
//     +--#####+##-----+
//     |  #####|##     |
//     +-------+-------+
//
// The tile of the second grid (#) is computed from the four of the first that it overlaps. The next step goes
// back to the first grid, and reads the tiles to the north and west instead. Either way, the four tiles that
// a tile is computed from are also the four that are computed from it.
//
// A tile is due only if a cell that it reads has changed since it was last computed, two steps ago. So
// whatever has a period that divides 8 costs nothing.

#include "base/flat_map.hpp"
#include "base/spot.hpp"
#include "kernel/kernel.hpp"
#include "parallel/worker_pool.hpp"

namespace hashlife {

class WideField;

class Tiles {
 public:
  static constexpr int kSide = TileRows::kSide;
  static constexpr unsigned kStride = TileRows::kRim;

  /// In tiles.
  struct Place {
    std::int32_t x;
    std::int32_t y;
  };

  /// What is kept up to date at each step, at some cost.
  enum class Record : std::uint8_t { kNothing, kPopulation, kTallies };

  /// True for the rules that are bit-sliced. Tiles also take a wide rule that is not triangular, but only
  /// hold its cells between steps: none sleeps, and there are no tallies.
  static bool can_run(const Rule& rule) {
    return RuleModel::of(rule).stepping != RuleModel::Stepping::kCellByCell && !rule.is_wide();
  }

  /// With a `pool`, large steps are shared among its threads. After a `MemoryError` the cells are lost.
  Tiles(const Program& program, Budget& budget, Record record = Record::kNothing, WorkerPool* pool = nullptr);

  /// Empty, on the first grid, at an even generation or an odd one.
  void clear(bool odd = false);
  /// Advances by up to `kStride` generations, onto the other grid.
  void step(unsigned generations = kStride);
  /// Advances, and returns every place where a cell was alive meanwhile, the start included. It stops short,
  /// and returns none, if `may_go_on` says no; that is asked on the first grid.
  Spots envelope(std::size_t generations, const std::function<bool()>& may_go_on);

  /// Flips the bits of the states of these cells, moved by `by`: it adds cells, or takes them away.
  void toggle(const Spots& cells, Spot by = 0);
  Spots cells() const { return listed(cells_[grid_].data(), planes_, grid_); }
  Spots cells_of(Id tile) const;
  bool is_clear(const Box& box) const;
  /// With `Record::kPopulation`, on the first grid.
  std::uint64_t population() const { return population_; }
  unsigned population_of(Id tile) const { return populations_[tile]; }
  /// With `Record::kTallies`: of the last step.
  const TileTally& tally(Id tile) const { return tallies_[grid_][tile]; }

  /// The tiles that the last step computed, and whether each of them changed.
  std::span<const Id> computed() const { return {computed_.data(), computed_count_}; }
  bool changed(std::size_t position) const { return changes_[position] != 0; }
  /// With `Record::kPopulation`: what one of them held two steps ago.
  unsigned former_population(std::size_t position) const { return former_populations_[position]; }
  /// True if no tile is due, so that the pattern repeats every two steps like the last two.
  bool is_asleep() const { return computed_count_ == 0 && was_idle_; }
  /// How many tiles have been computed since `clear`.
  std::uint64_t work() const { return work_; }

  /// 0 or 1: the grid that holds the pattern.
  unsigned grid() const { return grid_; }
  std::size_t planes() const { return planes_; }
  /// Tiles are numbered from 1 to one less than this. 0 stands for any that does not exist, and is empty.
  Id end() const { return end_; }
  Place place(Id tile) const { return places_[tile]; }
  Id find(Place place) const;
  Id find_or_add(Place place);
  /// The planes of a tile. Whoever changes them must then call `touch`.
  TileRows* rows(Id tile) { return &cells_[grid_][tile * planes_]; }
  const TileRows* rows(Id tile) const { return &cells_[grid_][tile * planes_]; }
  bool is_empty(Id tile) const { return is_empty(tile, grid_); }
  void touch(Id tile);
  /// Now and then drops the empty tiles that spaceships leave behind. True if it did, which renumbers the
  /// rest.
  bool tidy();

  /// The tile that holds a row or column of the first grid.
  static constexpr std::int32_t tile_at(std::int64_t cell) {
    return static_cast<std::int32_t>((cell >= 0 ? cell : cell - kSide + 1) / kSide);
  }

 private:
  static constexpr unsigned kNeverStepped = ~0U;

  bool is_empty(Id tile, unsigned grid) const;
  void reserve(std::size_t tiles);
  void link(Id tile);
  Id neighbour(Id tile, std::size_t which);
  void list_due(unsigned grid);
  std::int64_t compute(std::size_t first, std::size_t count, unsigned generations);
  void step_wide(unsigned generations);
  void note_ever_alive(const Spots& cells);
  Spots listed(const TileRows* rows, std::size_t planes, unsigned grid) const;

  const Program& program_;
  Budget& budget_;
  WorkerPool* pool_;
  const Record record_;
  const std::size_t planes_;
  std::shared_ptr<WideField> wide_;

  // By tile; the pairs are by grid too.
  std::array<Array<TileRows>, 2> cells_;
  std::array<Array<Quad>, 2> sources_;  // as `TileBatch` has them
  std::array<Array<std::uint8_t>, 2> due_;
  std::array<Array<TileTally>, 2> tallies_;
  std::array<Array<TileRows>, 2> ever_alive_;  // empty except during `envelope`
  Array<std::uint16_t> populations_;
  Array<Place> places_;
  FlatMap<std::uint64_t, Id> by_place_;
  Id end_ = 1;
  Id crowded_at_ = 0;
  Box reach_;  // round all places

  Array<Id> computed_;
  Array<std::uint8_t> changes_;
  Array<std::uint16_t> former_populations_;
  std::size_t computed_count_ = 0;

  std::array<unsigned, 2>
      last_steps_{};  // how each grid was last computed: twice the generations, plus `odd_`
  unsigned grid_ = 0;
  bool odd_ = false;
  bool was_idle_ = false;  // the step before the last
  bool is_watching_ = false;
  std::uint64_t population_ = 0;
  std::uint64_t work_ = 0;
};

}  // namespace hashlife

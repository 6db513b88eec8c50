#include "tiles/tile_stepper.hpp"

#include "step/cycle_finder.hpp"
#include "store/collector.hpp"
#include "tiles/edges.hpp"
#include "tiles/trees.hpp"

namespace hashlife {
namespace {

// Work is counted in tiles computed, with some more for each step.
constexpr std::uint64_t kWorkOfStep = 4;
constexpr std::uint64_t kWorkPerPoll = std::uint64_t{1} << 15;
constexpr std::uint64_t kWorkPerSlice = std::uint64_t{1} << 24;
constexpr std::size_t kMostLitter = std::size_t{16} << 20;
// So that no tile gets beyond the numbers that place it.
constexpr std::int64_t kLongestSlice = std::int64_t{1} << (kWidestTiledBits - 2);

// The cells of some tiles at one time, to tell when they come back.
class Snapshot {
 public:
  explicit Snapshot(MemoryBudget& budget) : places_(budget), rows_(budget) {}

  Snapshot& operator=(const Tiles& tiles) {
    places_.clear();
    rows_.clear();
    for (Id tile = 1; tile < tiles.end(); ++tile) {
      if (tiles.is_empty(tile)) continue;
      places_.push_back(tiles.place(tile));
      rows_.insert(rows_.end(), tiles.rows(tile), tiles.rows(tile) + tiles.planes());
    }
    return *this;
  }

  // It starts at the tile that differed last time, which usually still does.
  bool operator==(const Tiles& tiles) const {
    for (std::size_t tried = 0; tried < places_.size(); ++tried, ++suspect_) {
      if (suspect_ >= places_.size()) suspect_ = 0;
      const TileRows* const rows = tiles.rows(tiles.find(places_[suspect_]));
      if (!std::equal(rows, rows + tiles.planes(), &rows_[suspect_ * tiles.planes()])) return false;
    }
    std::size_t filled = 0;
    for (Id tile = 1; tile < tiles.end() && filled <= places_.size(); ++tile)
      filled += tiles.is_empty(tile) ? 0 : 1;
    return filled == places_.size();
  }

 private:
  Vector<Tiles::Place> places_;
  Vector<TileRows> rows_;
  mutable std::size_t suspect_ = 0;
};

}  // namespace

class TileStepper::Loaded {
 public:
  Loaded(Store& store, const Program& program, const Turn& turn)
      : store_(store),
        coding_(Coding::of(turn.rule)),
        origin_(origin_for(store, *turn.from.root, coding_).value_or(Point{})),
        tiles_(program, store.budget(), Tiles::Record::kNothing, &store.pool()),
        now_(turn.from),
        stale_at_(now_.generation + kLongestSlice) {
    tiles_.clear(now_.generation.is_odd());
    load_tiles(tiles_, store, *now_.root, coding_, origin_);
    if (!turn.rule.grid().bounded()) return;
    edges_.emplace(tiles_, store.budget(), turn.rule.grid(), turn.most);
    cycles_.emplace(Snapshot(store.budget()));
  }

  // One jump on a bounded grid has turns with edges and turns without.
  bool holds(const Turn& turn) const {
    return turn.from.root == now_.root && turn.from.generation == now_.generation &&
           turn.rule.grid().bounded() == edges_.has_value() && (edges_ || now_.generation < stale_at_);
  }

  const BigInt& generation() const { return now_.generation; }
  std::uint64_t tile_steps() const { return tiles_.work(); }
  std::size_t tiles_at_work() const { return tiles_.computed().size(); }

  // Making the tree costs as much as some tens of steps. Slices grow as the run does, to about a second.
  std::uint64_t slice_work(bool is_watched) const {
    const std::uint64_t least = std::uint64_t{tiles_.end()} * (is_watched ? 256 : 1024);
    return std::max(least, is_watched ? std::clamp<std::uint64_t>(work_, kWorkPerPoll / 4, kWorkPerSlice)
                                      : kWorkPerSlice);
  }

  // Stops at `end`, after about `work`, or if the turn is over.
  void run(const Turn& turn, BigInt end, std::uint64_t work) {
    if (!edges_) end = std::min(end, now_.generation + kLongestSlice);
    const unsigned depth = edges_ ? edges_->depth() : Tiles::kStride;
    for (const std::uint64_t last = work_ + work; now_.generation < end && work_ < last;) {
      for (int half = 0; half < 2; ++half) {
        const auto generations =
            static_cast<unsigned>(std::min<BigInt>(depth, end - now_.generation).low_bits());
        if (edges_) edges_->lay_ghosts();
        tiles_.step(generations);
        now_.generation += generations;
        work_ += tiles_.computed().size() + kWorkOfStep + tiles_.end() / 256;
      }
      if (tiles_.is_asleep() && !edges_ && end - now_.generation > 2 * depth)
        now_.generation = end - (end - now_.generation) % (2 * depth);
      if (tiles_.tidy() && edges_) edges_->find_tiles();
      if (edges_) edges_->clear_outside();
      // Two steps keep the phase of a background that flips.
      if (cycles_) cycles_->skip_cycles(tiles_, now_.generation, end);
      if (work_ < next_poll_) continue;
      next_poll_ = work_ + kWorkPerPoll;
      if (turn.should_yield()) break;
    }
  }

  Moment as_tree() {
    now_.root = nullptr;
    // Each slice leaves a whole tree behind, and nothing else would collect them.
    if (litter_ > kMostLitter && litter_ > store_.budget().used() / 2) {
      collect(store_, 0);
      litter_ = 0;
    }
    const std::size_t before = store_.budget().used();
    now_.root =
        store_.hold(retrying(store_, [&] { return tree_of_tiles(tiles_, store_, coding_, origin_); }));
    litter_ += store_.budget().used() - std::min(before, store_.budget().used());
    return now_;
  }

 private:
  Store& store_;
  Coding coding_;
  Point origin_;
  Tiles tiles_;
  std::optional<Edges> edges_;
  std::optional<CycleFinder<Snapshot>> cycles_;
  Moment now_;
  BigInt stale_at_;
  std::uint64_t work_ = 0;
  std::uint64_t next_poll_ = kWorkPerPoll;
  std::size_t litter_ = 0;
};

TileStepper::TileStepper(Store& store, const Program& program, std::uint64_t& tile_steps, bool is_forced,
                         std::function<BigInt(const BigInt&)> rival_slice)
    : store_(store),
      program_(program),
      tile_steps_(tile_steps),
      is_forced_(is_forced),
      chooser_(store, std::move(rival_slice)) {}
TileStepper::~TileStepper() = default;

bool TileStepper::suits(const Rule& rule, Node root) const {
  if (!Tiles::can_run(rule)) return false;
  const Grid& grid = rule.grid();
  // The bounds of a very deep tree would take longer than Hashlife's slice.
  if (!grid.bounded() && !is_forced_ && root.level > 2 * kWidestTiledBits) return false;
  if (!grid.bounded()) return origin_for(store_, root, Coding::of(rule)).has_value();
  // The tiles along the edges never sleep, and cost some kilobytes each with their ghosts.
  constexpr std::uint64_t kFewEdgeTiles = 512;
  const BigInt edge_tiles = Edges::tiles_for(grid);
  if (grid.width.is_zero() || grid.height.is_zero() || edge_tiles * 8192 > store_.budget().limit() ||
      edge_tiles > 1 << 22)
    return false;
  return edge_tiles <= kFewEdgeTiles || count_leaves(store_, root, edge_tiles.low_bits()) * 8 >= edge_tiles;
}

bool TileStepper::wants(const Turn& turn) { return turn.rule.grid().bounded() || chooser_.wants(turn); }

Moment TileStepper::take_turn(Loaded& loaded, const Turn& turn) {
  const BigInt end = turn.from.generation + turn.most;
  const bool is_watched = !is_forced_ && !turn.rule.grid().bounded();
  const auto rate_of = [&](const BigInt& until, std::uint64_t work) {
    const Stopwatch clock;
    const BigInt first = loaded.generation();
    loaded.run(turn, std::min(until, end), work);
    return (loaded.generation() - first).to_double() / clock.seconds();
  };
  const Stopwatch clock;
  if (is_watched && chooser_.is_trial()) {
    // No tile sleeps in the first steps.
    loaded.run(turn, std::min(loaded.generation() + 16, end), kWorkPerSlice);
    const double rate = rate_of(loaded.generation() + 32, kWorkPerSlice);
    if (loaded.generation() < end && !chooser_.passes_trial(rate, clock.seconds(), turn.most.to_double()))
      return turn.from;
  }
  loaded.run(turn, end, loaded.slice_work(is_watched));
  const std::size_t leaves_before = store_.size(kLeafLevel);
  const Moment reached = loaded.as_tree();
  if (!is_watched) return reached;
  const std::size_t leaves = store_.size(kLeafLevel);
  const std::size_t new_leaves = leaves >= leaves_before ? leaves - leaves_before : leaves;
  chooser_.record({(reached.generation - turn.from.generation).to_double(), clock.seconds(),
                   static_cast<double>(new_leaves) / static_cast<double>(loaded.tiles_at_work() + 1),
                   (end - reached.generation).to_double(), loaded.tiles_at_work()});
  return reached;
}

Moment TileStepper::advance(const Turn& turn) {
  const auto attempt = [&] {
    // Whatever is thrown, the tiles go with it.
    std::unique_ptr<Loaded> loaded = std::move(loaded_);
    if (loaded && !loaded->holds(turn)) loaded.reset();
    if (!loaded) loaded = std::make_unique<Loaded>(store_, program_, turn);
    const std::uint64_t before = loaded->tile_steps();
    Moment reached = take_turn(*loaded, turn);
    tile_steps_ += loaded->tile_steps() - before;
    if (is_forced_ || turn.rule.grid().bounded() || chooser_.is_on_tiles()) loaded_ = std::move(loaded);
    return reached;
  };
  if (is_forced_ || turn.rule.grid().bounded()) return retrying(store_, attempt);
  try {
    return retrying(store_, attempt);
  } catch (const MemoryError&) {
    chooser_.hand_back(std::numeric_limits<double>::infinity());
    return turn.from;
  }
}

}  // namespace hashlife

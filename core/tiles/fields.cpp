#include "tiles/fields.hpp"

#include "step/cycle_finder.hpp"
#include "tiles/edges.hpp"
#include "tiles/trees.hpp"
#include "tree/root.hpp"
#include "wide/wide_field.hpp"

namespace hashlife {
namespace {

// Work is counted in tiles computed, with some more for each step.
constexpr std::uint64_t kWorkOfStep = 4;
constexpr std::uint64_t kWorkPerReport = 2048;

// The cells of some tiles at one time, to tell when they come back.
class Snapshot {
 public:
  explicit Snapshot(Budget& budget) : places_(budget), rows_(budget) {}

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

class TileField final : public Field {
 public:
  TileField(Store& store, const Program& program, const FieldStepper::Start& start)
      : store_(store),
        coding_(Coding::of(start.rule)),
        tiles_(program, store.budget(), Tiles::Record::kNothing, &store.pool()) {
    tiles_.clear(start.is_odd);
    load_square(tiles_, store, start.root, coding_);
    if (!start.rule.grid().bounded()) return;
    edges_.emplace(tiles_, store.budget(), start.rule.grid(), start.generations);
    cycles_.emplace(Snapshot(store.budget()));
  }

  std::uint64_t step(BigInt& generation, const BigInt& end) override {
    const std::uint64_t before = tiles_.work();
    const unsigned depth = edges_ ? edges_->depth() : Tiles::kStride;
    for (std::uint64_t work = 0; generation < end && work < kWorkPerReport;) {
      for (int half = 0; half < 2; ++half) {
        const auto generations = static_cast<unsigned>(std::min<BigInt>(depth, end - generation).low_bits());
        if (edges_) edges_->lay_ghosts();
        tiles_.step(generations);
        generation += generations;
        work += tiles_.computed().size() + kWorkOfStep + tiles_.end() / 256;
      }
      tiles_at_work_ = tiles_.computed().size();
      if (tiles_.is_asleep() && !edges_ && end - generation > 2 * depth)
        generation = end - (end - generation) % (2 * depth);
      if (tiles_.tidy() && edges_) edges_->find_tiles();
      if (edges_) edges_->clear_outside();
      // Two steps keep the phase of a background that flips.
      if (cycles_) cycles_->skip_cycles(tiles_, generation, end);
    }
    return tiles_.work() - before;
  }

  std::size_t tiles_at_work() const override { return tiles_at_work_; }
  Node tree() override { return tree_of_tiles(tiles_, store_, coding_, {0, 1}); }

 private:
  Store& store_;
  Coding coding_;
  Tiles tiles_;
  std::optional<Edges> edges_;
  std::optional<CycleFinder<Snapshot>> cycles_;
  std::size_t tiles_at_work_ = 0;
};

class PatchField final : public Field {
 public:
  PatchField(Store& store, const Program& program, const FieldStepper::Start& start)
      : store_(store),
        field_(program, store.budget(), start.poll, &store.pool()),
        cycles_(Patches(store.budget())) {
    field_.load(store, start.root.level, store.children(start.root.level, start.root.id));
    const Grid& grid = start.rule.grid();
    const Rect area = grid.area({}).moved(-start.origin);
    surface_.is_origin_odd = (area.x + area.y).is_odd();
    surface_.wraps = grid.shape == Grid::Shape::kTorus;
    if (grid.bounded())
      surface_.box = {area.x.int64(), area.y.int64(), area.right().int64() - 1, area.bottom().int64() - 1};
  }

  std::uint64_t step(BigInt& generation, const BigInt& end) override {
    field_.step(surface_, generation.is_odd());
    generation += 1;
    // Two steps keep the phase of a background that flips.
    if (generation.is_odd()) cycles_.skip_cycles(field_.patches(), generation, end);
    return tiles_at_work();
  }

  std::size_t tiles_at_work() const override { return field_.patches().list.size(); }

  Node tree() override {
    const unsigned level = field_.level();
    const Id id = field_.as_node(
        level, [&](const Leaf& leaf) { return store_.make(leaf); },
        [&](unsigned at, const Quad& children) { return store_.make(at, children); });
    return trimmed(store_, {level, id});
  }

 private:
  Store& store_;
  WideField field_;
  WideField::Surface surface_;
  CycleFinder<Patches> cycles_;
};

}  // namespace

std::unique_ptr<Field> load_field(Store& store, const Program& program, const FieldStepper::Start& start) {
  if (program.wide) return std::make_unique<PatchField>(store, program, start);
  return std::make_unique<TileField>(store, program, start);
}

}  // namespace hashlife

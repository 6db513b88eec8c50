#include "step/field.hpp"

#include "base/stopwatch.hpp"
#include "store/collector.hpp"
#include "tree/measure.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kMostGarbage = std::size_t{16} << 20;
// So that no tile gets beyond the numbers that place it.
constexpr std::int64_t kLongestStay = std::int64_t{1} << (kWidestFieldBits - 2);
// A slice lasts at least this many times as long as making its tree takes.
constexpr double kSlicePerTree = 16;

}  // namespace

std::optional<Point> origin_for(const Store& store, Node root, Coding coding) {
  if (root.level <= kWidestFieldBits) return Point{0, 1};
  const Rect box = coding.bounds(store, root).value_or(Rect{});
  if (std::max(box.width, box.height).bit_length() > kWidestFieldBits) return std::nullopt;
  const auto rounded = [](const BigInt& value) {
    return value >> (kWidestFieldBits - 2) << (kWidestFieldBits - 2);
  };
  return Point{rounded(box.x), rounded(box.y) + 1};
}

bool FieldStepper::suits(const Rule& rule, Node root) const {
  const Grid& grid = rule.grid();
  if (!grid.bounded() || rule.is_wide()) return origin_for(store_, root, Coding::of(rule)).has_value();
  // The tiles along the edges cost some kilobytes each with their ghosts, however empty the grid is.
  constexpr std::uint64_t kFewEdgeTiles = 512;
  const BigInt edge_tiles = (grid.width + grid.height) / 12;
  if (grid.width.is_zero() || grid.height.is_zero() || edge_tiles * 8192 > store_.budget().limit() ||
      edge_tiles > 1 << 22)
    return false;
  return edge_tiles <= kFewEdgeTiles || count_leaves(store_, root, edge_tiles.low_bits()) * 8 >= edge_tiles;
}

FieldStepper::Loaded FieldStepper::load(const Turn& turn) {
  const Stopwatch clock;
  const Coding coding = Coding::of(turn.rule);
  Node root = *turn.from.root;
  const Point origin = origin_for(store_, root, coding).value_or(Point{});
  if (origin != Point{0, 1}) root = coding.shifted(store_, root, Point{0, 1} - origin);
  Loaded loaded{load_({turn.rule, root, origin, turn.from.generation.is_odd(), turn.most,
                       [this] { turn_->report({}); }}),
                origin, turn.rule.grid().bounded(), turn.from, turn.from.generation + kLongestStay};
  tree_seconds_ = clock.seconds();
  return loaded;
}

Root FieldStepper::tree_of(const Loaded& loaded, Coding coding) {
  const MemoryBudget& budget = store_.budget();
  // Each slice leaves a whole tree behind, and nothing else would collect them.
  if (garbage_ > kMostGarbage && garbage_ > budget.used() / 2) {
    collect(store_, 0);
    garbage_ = 0;
  }
  const Stopwatch clock;
  const std::size_t before = budget.used();
  const Node root = retrying(store_, [&] {
    const Node own = loaded.field->tree();
    return loaded.origin == Point{0, 1} ? own : coding.shifted(store_, own, loaded.origin - Point{0, 1});
  });
  garbage_ += budget.used() - std::min(before, budget.used());
  tree_seconds_ = clock.seconds();
  return store_.hold(root);
}

Moment FieldStepper::take_turn(const Turn& turn) {
  // Whatever is thrown, the field goes with it.
  std::optional<Loaded> kept = std::exchange(loaded_, std::nullopt);
  // One jump on a bounded grid has turns with edges and turns without.
  if (kept && (kept->now.root != turn.from.root || kept->now.generation != turn.from.generation ||
               kept->has_edges != turn.rule.grid().bounded() ||
               (!kept->has_edges && kept->now.generation >= kept->stale_at)))
    kept.reset();
  Loaded loaded = kept ? std::move(*kept) : load(turn);
  BigInt& generation = loaded.now.generation;
  const BigInt end = generation + (loaded.has_edges ? turn.most : std::min<BigInt>(turn.most, kLongestStay));
  const double seconds = std::max(turn.seconds, kSlicePerTree * tree_seconds_);
  for (const Stopwatch clock; generation < end && clock.seconds() < seconds;) {
    const BigInt before = generation;
    tile_steps_ += loaded.field->step(generation, end);
    if (!turn.report({.generations = (generation - before).to_double()})) return turn.from;
  }
  const std::size_t had = store_.size(kLeafLevel);
  loaded.now.root = tree_of(loaded, Coding::of(turn.rule));
  const std::size_t has = store_.size(kLeafLevel);
  turn.report({.nodes = loaded.field->tiles_at_work() + 1, .leaves = has >= had ? has - had : has});
  return loaded_.emplace(std::move(loaded)).now;
}

Moment FieldStepper::advance(const Turn& turn) {
  turn_ = &turn;
  return retrying(store_, [&] { return take_turn(turn); });
}

}  // namespace hashlife

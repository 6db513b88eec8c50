#include "step/field.hpp"

#include "tree/measure.hpp"

namespace hashlife {
namespace {

// So that no tile gets beyond the numbers that place it.
constexpr std::int64_t kLongestStay = std::int64_t{1} << (kWidestFieldBits - 2);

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
  const Coding coding = Coding::of(turn.rule);
  Node root = *turn.from.root;
  const Point origin = origin_for(store_, root, coding).value_or(Point{});
  if (origin != Point{0, 1}) root = coding.shifted(store_, root, Point{0, 1} - origin);
  const auto poll = [this] { turn_->report({}); };
  return {load_({turn.rule, root, origin, turn.from.generation.is_odd(), turn.most, poll}), origin,
          turn.rule.grid().bounded(), turn.from, turn.from.generation + kLongestStay};
}

Moment FieldStepper::take_turn(const Turn& turn) {
  // Whatever is thrown, the field goes with it.
  std::optional<Loaded> kept = std::exchange(loaded_, std::nullopt);
  // One jump on a bounded grid has turns with edges and turns without.
  if (kept && (kept->now.root != turn.from.root || kept->now.generation != turn.from.generation ||
               kept->has_edges != turn.rule.grid().bounded() ||
               (!kept->has_edges && kept->now.generation >= kept->stale_at)))
    kept.reset();
  Loaded loaded = kept ? std::move(*kept) : handover_.timed([&] { return load(turn); });
  BigInt& generation = loaded.now.generation;
  const BigInt end = generation + (loaded.has_edges ? turn.most : std::min<BigInt>(turn.most, kLongestStay));
  const double seconds = handover_.slice_seconds(turn);
  for (const Stopwatch clock; generation < end && clock.seconds() < seconds;) {
    const BigInt before = generation;
    tile_steps_ += loaded.field->step(generation, end);
    if (!turn.report({.generations = (generation - before).to_double()})) return turn.from;
  }
  const std::size_t had = store_.size(kLeafLevel);
  loaded.now.root = handover_.take([&] {
    const Node own = loaded.field->tree();
    const Point by = loaded.origin - Point{0, 1};
    return by == Point{} ? own : Coding::of(turn.rule).shifted(store_, own, by);
  });
  const std::size_t has = store_.size(kLeafLevel);
  turn.report({.nodes = loaded.field->tiles_at_work() + 1, .leaves = has >= had ? has - had : has});
  return loaded_.emplace(std::move(loaded)).now;
}

Moment FieldStepper::advance(const Turn& turn) {
  turn_ = &turn;
  return retrying(store_, [&] { return take_turn(turn); });
}

}  // namespace hashlife

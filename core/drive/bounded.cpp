// A bounded grid is advanced in whichever of three ways suits the pattern just now:
// - away from the edges it is the open plane, for as many generations as light needs to reach one;
// - a grid that is small or crowded goes to a stepper that knows its edges;
// - otherwise what lies beyond the edges is laid round the tree, which is advanced and cropped. A torus can
//   be surrounded to any depth, and so leaps; the other shapes go a generation at a time.
// A wide rule always takes the second way.
// A bounded grid repeats itself sooner or later, and whole cycles are skipped.

#include "drive/driver.hpp"
#include "rule/ghosts.hpp"
#include "step/cycle_finder.hpp"
#include "tree/states.hpp"

namespace hashlife {
namespace {

constexpr int kLeastClearance = 8;
constexpr std::uint64_t kQuickSquares = std::uint64_t{1} << 20;
// Up to this side a torus has so few alignments with the tree that surrounding it to any depth pays.
constexpr int kNarrowSide = 256;

BigInt floor_power_of_two(const BigInt& value) { return BigInt::power_of_two(value.bit_length() - 1); }

// The empty cells between the pattern and the nearest edge, up to `most`.
BigInt clearance(const Grid& grid, const Rect& box, const BigInt& most) {
  const Rect area = grid.area(box.grown(most));
  return std::min(
      {most, box.x - area.x, box.y - area.y, area.right() - box.right(), area.bottom() - box.bottom()});
}

// The torus's pattern repeated over the plane, to `depth` beyond the grid.
Node tiled(Store& store, const Rule& rule, Node root, const Rect& box, const BigInt& depth) {
  const Grid& grid = rule.grid();
  const Coding coding = Coding::of(rule);
  const BigInt shift = grid.shift_x.abs() + grid.shift_y.abs();
  const auto repeat = [&](const Point& period, const BigInt& side, const BigInt& distance) {
    for (BigInt copies = 1; !side.is_zero() && (copies >> 1) * side < distance; copies *= 3) {
      const Point by{period.x * copies, period.y * copies};
      const Node sides = combined(store, coding.shifted(store, root, by), coding.shifted(store, root, -by),
                                  SetOperation::kUnion);
      root = combined(store, root, sides, SetOperation::kUnion);
    }
  };
  // Each row of copies of a shifted torus is offset from the last, so the rows must reach further.
  const auto reach = [&](const BigInt& own_shift, const BigInt& other_side) {
    return own_shift.is_zero() ? depth : depth + shift * (depth / other_side + 1);
  };
  repeat({grid.width, -grid.shift_y}, grid.width, reach(grid.shift_x, grid.height));
  repeat({-grid.shift_x, grid.height}, grid.height, reach(grid.shift_y, grid.width));
  return coding.cropped(store, root, grid.area(box).grown(depth));
}

Node with_ghosts(Store& store, const Rule& rule, Node root) {
  const Grid& grid = rule.grid();
  const Coding coding = Coding::of(rule);
  if (grid.shape == Grid::Shape::kPlane) return root;
  const Node edges =
      combined(store, root, coding.cropped(store, root, grid.area({}).grown(-1)), SetOperation::kDifference);
  const Node ghosts = tree_of_cells(store, ghost_cells(grid, list_states(store, edges, coding)), coding);
  return combined(store, root, ghosts, SetOperation::kUnion);
}

Root clipped(Store& store, const Rule& rule, const Root& root) {
  const Grid& grid = rule.grid();
  const Coding coding = Coding::of(rule);
  return store.hold(retrying(store, [&] {
    const std::optional<Rect> box = coding.bounds(store, *root);
    return !box || grid.area(*box).contains(*box) ? *root : coding.cropped(store, *root, grid.area(*box));
  }));
}

bool may_deepen(const Grid& grid, const BigInt& depth) {
  const auto allows = [&](const BigInt& side) { return side <= kNarrowSide || depth * 4 <= side; };
  return grid.shape == Grid::Shape::kTorus && allows(grid.width) && allows(grid.height);
}

// Roots are renumbered by the collector, so they are compared where they are held.
struct HeldState {
  Root root;
  bool background;

  friend bool operator==(const HeldState& a, const HeldState& b) {
    return *a.root == *b.root && a.background == b.background;
  }
};

}  // namespace

Moment Driver::advance_across_edges(Moment now, const Rect& box, const BigInt& generations) {
  now.root = store_.hold(retrying(store_, [&] {
    return rule_.grid().shape == Grid::Shape::kTorus ? tiled(store_, rule_, *now.root, box, generations)
                                                     : with_ghosts(store_, rule_, *now.root);
  }));
  now = in_slices(open_rule_, now, generations, true);
  now.root = clipped(store_, rule_, now.root);
  observer_.reached(now);
  return now;
}

Moment Driver::advance_bounded(Moment from, const BigInt& generations) {
  if (generations.is_zero()) return from;
  seek_device();
  const Grid& grid = rule_.grid();
  const BigInt end = from.generation + generations;
  Moment now{clipped(store_, rule_, from.root), std::move(from.generation)};
  if (rule_.is_wide()) return in_slices(rule_, std::move(now), generations);
  const auto state = [&] { return HeldState{now.root, rule_.background(now.generation)}; };
  CycleFinder cycles(state());
  BigInt depth = grid.shape == Grid::Shape::kTorus ? 32 : 1;
  while (now.generation < end) {
    const std::optional<Rect> box =
        retrying(store_, [&] { return Coding::of(rule_).bounds(store_, *now.root); });
    if (!box) break;
    const BigInt left = end - now.generation;
    const BigInt clear = clearance(grid, *box, left);
    if (clear == left || clear >= std::max<BigInt>(kLeastClearance, depth)) {
      now = in_slices(open_rule_, now, clear == left ? left : floor_power_of_two(clear));
    } else if (retrying(store_, [&] { return choices_for(rule_, *now.root).any(); })) {
      now = in_slices(rule_, now, left);
    } else {
      const std::uint64_t work_before = engines_.hashlife.work().total;
      now = advance_across_edges(now, *box, std::min(left, depth));
      if (engines_.hashlife.work().total - work_before < kQuickSquares && may_deepen(grid, depth)) depth *= 2;
    }
    cycles.skip_cycles(state(), now.generation, end);
  }
  return {now.root, end};
}

}  // namespace hashlife

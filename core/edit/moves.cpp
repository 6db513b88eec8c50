#include "edit/moves.hpp"

#include "hashlife/compare.hpp"
#include "hashlife/error.hpp"
#include "pattern/placing.hpp"

namespace hashlife {
namespace {

bool fits_its_grid(const Pattern& pattern) {
  const Grid& grid = pattern.rule().grid();
  const std::optional<Rect> box = grid.bounded() ? pattern.extent() : std::nullopt;
  return !box || grid.area(*box).contains(*box);
}

Pattern moved_round_torus(const Pattern& pattern, const Point& by) {
  const Grid& grid = pattern.rule().grid();
  const Pattern image = pattern.shifted(onto_torus(grid, by));
  return seen_on_torus(image, grid.area(extent_or_none(image)));
}

Grid turned_grid(Grid grid, Orientation orientation) {
  if (orientation.swap_axes) {
    std::swap(grid.width, grid.height);
    std::swap(grid.shift_x, grid.shift_y);
    std::swap(grid.mirror_x, grid.mirror_y);
  }
  if (grid.shape == Grid::Shape::kTorus && orientation.negate_x != orientation.negate_y) {
    grid.shift_x = -grid.shift_x;
    grid.shift_y = -grid.shift_y;
  }
  return grid;
}

// False if no grid in Golly's notation has its edges joined as this one's are once it is turned.
bool has_turned_grid(const Grid& grid, Orientation orientation) {
  if (grid.shape == Grid::Shape::kSphere) return orientation.negate_x == orientation.negate_y;
  const Grid image = turned_grid(grid, orientation);
  return grid.shape != Grid::Shape::kKleinBottle || ((image.shift_x.is_zero() || !orientation.negate_x) &&
                                                     (image.shift_y.is_zero() || !orientation.negate_y));
}

// The middle of an even side lies between the cells -1 and 0.
Point back_onto(const Grid& grid, Orientation orientation) {
  const auto along = [](const BigInt& side, bool is_negated) {
    return is_negated && !side.is_zero() && !side.is_odd() ? -1 : 0;
  };
  return {along(grid.width, orientation.negate_x), along(grid.height, orientation.negate_y)};
}

// True if a mirror about the grid's middle lays each triangle on a place that points the wrong way.
bool misplaces_triangles(const Rule& rule, Orientation orientation) {
  const Point by = back_onto(rule.grid(), orientation);
  return rule.is_triangular() && (by.x + by.y).is_odd() != orientation.negate_y;
}

}  // namespace

Point onto_torus(const Grid& grid, Point cell) {
  const Point across{grid.width, -grid.shift_y};
  const Point down{-grid.shift_x, grid.height};
  // A lap along one axis may shift the other, so there are two passes.
  for (int pass = 0; pass < 2; ++pass) {
    if (!grid.width.is_zero()) cell = cell - scaled(across, (cell.x - grid.left()) / grid.width);
    if (!grid.height.is_zero()) cell = cell - scaled(down, (cell.y - grid.top()) / grid.height);
  }
  return cell;
}

Pattern seen_on_torus(const Pattern& pattern, const Rect& window) {
  const Grid& grid = pattern.rule().grid();
  Pattern all = pattern.cropped({});
  for (int laps = 0; laps < 25; ++laps) {
    const Point by = scaled({grid.width, -grid.shift_y}, laps % 5 - 2) +
                     scaled({-grid.shift_x, grid.height}, laps / 5 - 2);
    all = all | pattern.cropped(window.moved(-by)).shifted(by);
  }
  return all;
}

bool can_turn(const Rule& rule, Orientation orientation) {
  if (!rule.is_triangular()) return true;
  const Grid& grid = rule.grid();
  const bool can_slide = !grid.bounded() || (grid.shape == Grid::Shape::kTorus && !grid.width.is_odd());
  return !orientation.swap_axes && (can_slide || !misplaces_triangles(rule, orientation));
}

void check_shift(const Rule& rule, const Point& by) {
  if (lawful_shift(rule, by) == by) return;
  throw InputError("the cells are triangles, which a shift by (" + by.x.to_string() + "," + by.y.to_string() +
                   ") would turn over; dx + dy must be even");
}

void check_turn(const Rule& rule, Orientation orientation) {
  if (can_turn(rule, orientation)) return;
  throw InputError("the cells are triangles, which do not fit their grid after " + name_of(orientation));
}

Pattern moved(const Pattern& pattern, const Point& by) {
  check_shift(pattern.rule(), by);
  const Grid& grid = pattern.rule().grid();
  Pattern result = pattern.shifted(by);
  if (fits_its_grid(result) || !fits_its_grid(pattern)) return result;
  if (grid.shape == Grid::Shape::kTorus) return moved_round_torus(pattern, by);
  throw InputError("that would move cells off the grid " + grid.name() +
                   "; crop them first, or read the pattern on the grid 'infinite'");
}

Pattern turned(const Pattern& pattern, Orientation orientation) {
  const Rule& rule = pattern.rule();
  check_turn(rule, orientation);
  Pattern image = pattern.oriented(orientation);
  if (rule.grid().bounded()) {
    const Grid grid = turned_grid(rule.grid(), orientation);
    image = image.shifted(back_onto(grid, orientation)).with_rule(rule.on(grid));
  }
  if (!misplaces_triangles(rule, orientation)) return image;
  return rule.grid().bounded() ? moved_round_torus(image, {1, 0}) : image.shifted({0, 1});
}

Pattern centred(const Pattern& pattern) {
  const Rect box = extent_or_none(pattern);
  return moved(pattern,
               lawful_shift(pattern.rule(), {-(box.width >> 1) - box.x, -(box.height >> 1) - box.y}));
}

Pattern at_origin(const Pattern& pattern) {
  return moved(pattern, lawful_shift(pattern.rule(), -extent_or_none(pattern).corner()));
}

std::string turn_warning(const Rule& rule, Orientation orientation) {
  if (!can_turn(rule, orientation)) return "";
  if (!has_turned_grid(rule.grid(), orientation)) {
    return "the grid's edges are not joined alike after " + name_of(orientation) +
           ", so the pattern will evolve differently when it reaches them";
  }
  // A triangle that points down is the mirror image of one that points up.
  const Orientation own{orientation.swap_axes, orientation.negate_x,
                        orientation.negate_y && !rule.is_triangular()};
  if (std::ranges::count(rule.symmetries(), own) > 0) return "";
  const bool is_certain = rule.family() != Rule::Family::kRuleFile;
  return (is_certain ? "the rule is not" : "the rule does not say that it is") +
         std::string(" the same after ") + name_of(orientation) + ", so the pattern " +
         (is_certain ? "will" : "may") + " evolve differently";
}

}  // namespace hashlife

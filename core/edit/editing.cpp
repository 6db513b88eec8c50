#include "hashlife/editing.hpp"

#include "edit/moves.hpp"
#include "hashlife/error.hpp"
#include "hashlife/universe.hpp"

namespace hashlife {
namespace {

Pattern within_its_grid(const Pattern& pattern) {
  const Grid& grid = pattern.rule().grid();
  const std::optional<Rect> box = grid.bounded() ? pattern.extent() : std::nullopt;
  if (box && !grid.area(*box).contains(*box))
    throw InputError("that would leave cells outside the grid " + grid.name());
  return pattern;
}

// A History mark is a dead cell, so it does not cover a live one.
Pattern laid_over(const Pattern& pattern, const Pattern& part) {
  return (pattern - within_its_grid(part).live_cells()) | part;
}

// Triangles are counted from there.
bool has_odd_corner(const Grid& grid) { return (grid.left() + grid.top()).is_odd(); }

std::vector<Point> cells_along(std::span<const Point> path) {
  std::vector<Point> cells(path.begin(), path.begin() + (path.empty() ? 0 : 1));
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Point span = path[i] - path[i - 1];
    const BigInt steps = std::max(span.x.abs(), span.y.abs());
    if (steps + cells.size() > kMostStrokeCells)
      throw InputError("a stroke may have at most " + with_commas(kMostStrokeCells) + " cells");
    for (BigInt step = 1; step <= steps; step += 1) {
      const auto nearest = [&](const BigInt& whole) { return (2 * whole * step + steps) / (2 * steps); };
      cells.push_back(path[i - 1] + Point{nearest(span.x), nearest(span.y)});
    }
  }
  return cells;
}

}  // namespace

Pattern drawn(const Pattern& pattern, std::span<const Point> path, unsigned state) {
  const Rule& rule = pattern.rule();
  if (state >= rule.states())
    throw InputError(rule.name() + " has only the states from 0 to " + std::to_string(rule.states() - 1));
  std::vector<Cell> cells;
  for (const Point& place : cells_along(path)) {
    if (state == 0 || rule.grid().contains(place))
      cells.push_back({place, static_cast<std::uint8_t>(std::max(state, 1U))});
  }
  const Pattern stroke = pattern.universe().from_states(cells, rule);
  const Pattern rest = pattern - stroke.occupied();
  return state == 0 ? rest : rest | stroke;
}

Pattern erased(const Pattern& pattern, const Rect& window) { return pattern - pattern.cropped(window); }

Placed pasted(const Pattern& pattern, const Pattern& clip, const Point& corner) {
  const Pattern cells = pattern.universe().adopt(clip).with_rule(pattern.rule());
  const std::optional<Rect> box = cells.extent();
  if (!box) throw InputError("there are no cells to paste");
  const Point by = lawful_shift(pattern.rule(), corner - box->corner(),
                                clip.rule().is_triangular() && has_odd_corner(clip.rule().grid()) !=
                                                                   has_odd_corner(pattern.rule().grid()));
  return {laid_over(pattern, cells.shifted(by)), box->moved(by)};
}

Placed with_part_moved(const Pattern& pattern, const Rect& window, Orientation orientation, const Point& by) {
  check_turn(pattern.rule().on({}), orientation);
  check_shift(pattern.rule(), by);
  const auto image_of_cell = [&](const Point& cell) {
    const Point image = orientation(cell);
    return Rect{image.x, image.y, 1, 1};
  };
  const Rect image =
      image_of_cell(window.corner()).joined(image_of_cell({window.right() - 1, window.bottom() - 1}));
  // Rounding towards zero lets the next quarter turn take back the half cell that this one is off.
  const BigInt spare = window.width - image.width;
  const BigInt inset = spare.is_negative() ? -(-spare >> 1) : spare >> 1;
  const Point shift = lawful_shift(
      pattern.rule(), window.corner() + Point{inset, -inset} + by - image.corner(), orientation.negate_y);
  const Pattern part = pattern.cropped(window);
  return {laid_over(pattern - part, part.oriented(orientation).shifted(shift)), image.moved(shift)};
}

Pattern refitted(const Pattern& pattern, const Rule& rule) {
  if (rule.grid() == pattern.rule().grid()) return pattern.with_rule(rule);
  return within_its_grid(pattern.with_rule(rule));
}

}  // namespace hashlife

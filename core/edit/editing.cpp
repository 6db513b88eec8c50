#include "hashlife/editing.hpp"

#include "edit/moves.hpp"
#include "hashlife/compare.hpp"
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

bool is_on_torus(const Pattern& pattern) { return pattern.rule().grid().shape == Grid::Shape::kTorus; }

Pattern wrapped_onto_grid(const Pattern& part) {
  const Grid& grid = part.rule().grid();
  const std::optional<Rect> box = is_on_torus(part) ? part.extent() : std::nullopt;
  if (!box || grid.area(*box).contains(*box)) return within_its_grid(part);
  const Rect room = grid.area(*box);
  if (box->width > room.width || box->height > room.height) {
    throw InputError("those cells are " + with_commas(box->width) + " by " + with_commas(box->height) +
                     ", and do not fit the grid " + grid.name());
  }
  const Point laps = onto_torus(grid, box->corner()) - box->corner();
  return seen_on_torus(part.shifted(laps), grid.area(box->moved(laps)));
}

// On a torus, moved by whole laps so that the middle of the area is on the grid.
Lifted kept_near_grid(const Lifted& cells) {
  if (!is_on_torus(cells.rest)) return cells;
  const Point middle = cells.area.corner() + Point{cells.area.width >> 1, cells.area.height >> 1};
  const Point laps = onto_torus(cells.rest.rule().grid(), middle) - middle;
  return {cells.rest, cells.part.shifted(laps), cells.area.moved(laps)};
}

Rect oriented_rectangle(const Rect& rect, Orientation orientation) {
  const auto image_of_cell = [&](const Point& cell) {
    const Point image = orientation(cell);
    return Rect{image.x, image.y, 1, 1};
  };
  return image_of_cell(rect.corner()).joined(image_of_cell({rect.right() - 1, rect.bottom() - 1}));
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
  for (const Point& along : cells_along(path)) {
    const Point place = is_on_torus(pattern) ? onto_torus(rule.grid(), along) : along;
    if (state == 0 || rule.grid().contains(place))
      cells.push_back({place, static_cast<std::uint8_t>(std::max(state, 1U))});
  }
  const Pattern stroke = pattern.universe().from_states(cells, rule);
  const Pattern rest = pattern - stroke.occupied();
  return state == 0 ? rest : rest | stroke;
}

Pattern erased(const Pattern& pattern, const Rect& window) { return pattern - pattern.cropped(window); }

Clip Clip::turned(Orientation orientation) const {
  const Pattern image = hashlife::turned(cells, orientation);
  if (cells.empty()) return of(image);
  const Point slide = of(image).box.corner() - oriented_rectangle(of(cells).box, orientation).corner();
  return {image, oriented_rectangle(box, orientation).moved(slide)};
}

Lifted Lifted::from(const Pattern& pattern, const Rect& window) {
  const Pattern part = pattern.cropped(window);
  return {pattern - part, part, window};
}

Lifted Lifted::over(const Pattern& pattern, const Clip& clip, const Point& corner) {
  const Pattern cells = pattern.universe().adopt(clip.cells).with_rule(pattern.rule());
  if (cells.empty()) throw InputError("there are no cells to paste");
  const Rule& own = clip.cells.rule();
  const Point by = lawful_shift(
      pattern.rule(), corner - clip.box.corner(),
      own.is_triangular() && has_odd_corner(own.grid()) != has_odd_corner(pattern.rule().grid()));
  return kept_near_grid({pattern, cells.shifted(by), clip.box.moved(by)});
}

Lifted Lifted::carried(Orientation orientation, const Point& by) const {
  const Rule& rule = rest.rule();
  check_turn(rule.on({}), orientation);
  check_shift(rule, by);
  const Rect image = oriented_rectangle(area, orientation);
  // Rounding towards zero lets the next quarter turn take back the half cell that this one is off.
  const BigInt spare = area.width - image.width;
  const BigInt inset = spare.is_negative() ? -(-spare >> 1) : spare >> 1;
  const Point shift =
      lawful_shift(rule, area.corner() + Point{inset, -inset} + by - image.corner(), orientation.negate_y);
  return kept_near_grid({rest, part.oriented(orientation).shifted(shift), image.moved(shift)});
}

// A History mark is a dead cell, so it does not cover a live one.
Pattern Lifted::put_down() const {
  const Pattern cells = wrapped_onto_grid(part);
  return (rest - cells.live_cells()) | cells;
}

Placed pasted(const Pattern& pattern, const Pattern& clip, const Point& corner) {
  const Lifted cells = Lifted::over(pattern, Clip::of(clip), corner);
  return {cells.put_down(), cells.area};
}

Placed with_part_moved(const Pattern& pattern, const Rect& window, Orientation orientation, const Point& by) {
  const Lifted cells = Lifted::from(pattern, window).carried(orientation, by);
  return {cells.put_down(), cells.area};
}

Pattern refitted(const Pattern& pattern, const Rule& rule) {
  if (rule.grid() == pattern.rule().grid()) return pattern.with_rule(rule);
  return within_its_grid(pattern.with_rule(rule));
}

Pattern off_its_grid(const Pattern& pattern) {
  const Rule& rule = pattern.rule();
  const auto size = [](const Pattern& cells) {
    const Rect box = Clip::of(cells).box;
    return box.width + box.height;
  };
  Pattern closest = pattern;
  if (is_on_torus(pattern)) {
    // Half a lap takes the cells at an edge to the middle.
    const Point half{rule.grid().width >> 1, rule.grid().height >> 1};
    for (const Point& by : {Point{half.x, 0}, Point{0, half.y}, half}) {
      const Pattern image = moved(pattern, lawful_shift(rule, by));
      if (size(image) < size(closest)) closest = image;
    }
  }
  return closest.with_rule(rule.on({}));
}

}  // namespace hashlife

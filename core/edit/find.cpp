#include "hashlife/find.hpp"

#include "base/bisect.hpp"
#include "edit/moves.hpp"
#include "hashlife/period.hpp"
#include "pattern/access.hpp"
#include "pattern/describe.hpp"
#include "pattern/placing.hpp"
#include "pattern/two_state.hpp"
#include "tree/stencil.hpp"

namespace hashlife {
namespace {

constexpr int kMostShapeCells = 100'000;
constexpr int kMostPhases = 1000;
constexpr unsigned kMostMargin = 64;

std::vector<Point> small_cells(const Pattern& shape) {
  if (shape.population() <= kMostShapeCells) return shape.cells();
  throw InputError("a pattern to find or to put in may have at most " + with_commas(kMostShapeCells) +
                   " cells, not " + with_commas(shape.population()));
}

Pattern dilate(const Pattern& pattern, const Pattern& shape) {
  const std::vector<Point> cells = small_cells(shape);
  return with_tree(pattern, [&](Store& store) { return dilated(store, root_of(pattern), cells); });
}

Point corner_of(const Pattern& pattern) { return pattern.bounds().value_or(Rect{}).corner(); }

// In the pattern's universe and rule, on the open plane.
Pattern beside(const Pattern& pattern, const Pattern& other) {
  return pattern.universe().adopt(as_two_state(other, "finding")).with_rule(pattern.rule().on({}));
}

BigInt phases_of(const Pattern& needle, const FindOptions& options) {
  if (!options.any_phase) return 1;
  const std::optional<Period> period = find_period(needle, kMostPhases);
  if (period && period->first.generation() == needle.generation()) return period->period;
  throw InputError("the pattern to find has no phases: it does not repeat within " +
                   with_commas(kMostPhases) + " generations");
}

// The corner of each isolated copy of `shape`, which may lie across the edges of a torus.
Pattern corners_of_copies(const Pattern& pattern, const Pattern& shape, unsigned margin) {
  const Grid& grid = pattern.rule().grid();
  const Rect box = extent_or_none(pattern);
  const BigInt reach = span_of(shape) + margin;
  const bool is_torus = grid.shape == Grid::Shape::kTorus;
  if (!is_torus && grid.bounded() && grid.shape != Grid::Shape::kPlane && !box.empty() &&
      !grid.area(box).contains(box.grown(std::max<BigInt>(span_of(shape) >> 1, margin)))) {
    throw InputError("a match might lie across the twisted edges of the grid " + grid.name() +
                     "; to search as if they were not joined, read the pattern on the grid 'infinite'");
  }
  const Pattern near = pattern.universe().filled(Rect{0, 0, 1, 1}.grown(margin));
  const Pattern& sought = shape;
  const std::vector<Point> alive = small_cells(sought);
  const std::vector<Point> dead = (dilate(sought, near) - sought).cells();
  const Rect area = grid.area(box.grown(reach));
  const Pattern seen = is_torus ? seen_on_torus(pattern, area.grown(reach)) : pattern;
  const Pattern corners =
      with_tree(seen, [&](Store& store) { return matches(store, root_of(seen), alive, dead); });
  return is_torus ? corners.cropped(area) : corners;
}

Pattern copies_at(const Pattern& corners, const Pattern& shape) {
  const Pattern copies = dilate(corners, shape);
  const Grid& grid = corners.rule().grid();
  return grid.shape == Grid::Shape::kTorus ? seen_on_torus(copies, grid.area(extent_or_none(copies)))
                                           : copies;
}

}  // namespace

Found find(const Pattern& pattern, const Pattern& needle, const FindOptions& options) {
  if (pattern.rule().many_states()) return find(as_two_state(pattern, "finding"), needle, options);
  if (needle.population().is_zero()) throw InputError("the pattern to find is empty");
  if (options.margin > kMostMargin)
    throw InputError("the margin may be at most " + std::to_string(kMostMargin));
  Pattern phase = beside(pattern, needle);
  const Access access(pattern, options.control);
  const BigInt phases = phases_of(phase, options);
  std::vector<Pattern> tried;
  Found found;
  for (BigInt time = 0; time < phases; time += 1, phase = phase.advance(1)) {
    for (const Orientation orientation : Orientation::all()) {
      access.budget().check();
      const Pattern turned = phase.oriented(orientation);
      const Pattern placed = turned.shifted(-corner_of(turned));
      if (std::ranges::find(tried, placed) == tried.end()) {
        tried.push_back(placed);
        const Pattern corners = corners_of_copies(pattern, placed, options.margin);
        found.count += corners.population();
        if (!corners.empty()) found.by_form.push_back({orientation, time, placed, corners});
      }
      if (!options.any_orientation) break;
    }
  }
  return found;
}

Pattern replace(const Pattern& pattern, const Found& found, const Pattern& needle, const Pattern& replacement,
                const Control& control) {
  if (pattern.rule().many_states())
    return replace(as_two_state(pattern, "replacing"), found, needle, replacement, control);
  const Pattern old = beside(pattern, needle);
  const Pattern fresh = beside(pattern, replacement);
  const Access access(pattern, control);
  Pattern rest = pattern;
  Pattern added = pattern.universe().from_cells({});
  for (const Matches& form : found.by_form) {
    access.budget().check();
    const auto as_found = [&](const Pattern& original) {
      return original.advance(form.phase).oriented(form.orientation);
    };
    rest = rest - copies_at(form.corners, form.shape);
    added = added | copies_at(form.corners, as_found(fresh).shifted(-corner_of(as_found(old))));
  }
  return rest | added;
}

DESCRIBE(Matches, {"Form", "The copies of a needle in one orientation and phase."},
         {{"orientation", GET(it.orientation)},
          {"phase", GET(it.phase)},
          {"/shape", GET(it.shape), "the needle in that form, with its bounds starting at (0, 0)"},
          {"/corners", GET(it.corners), "a live cell at the top left corner of each copy"}})

DESCRIBE(Match, {"Match", "One copy of a needle, by the top left corner of its bounds.", Description::kTuple},
         {{"x", GET(it.corner.x)},
          {"y", GET(it.corner.y)},
          {"orientation", GET(it.orientation)},
          {"phase", GET(it.phase)}})

DESCRIBE(Found, {"Found", "The copies of a needle."}, {{"count", GET(it.count)}, {"/forms", GET(it.by_form)}})

}  // namespace hashlife

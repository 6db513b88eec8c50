#include "hashlife/find.hpp"

#include "base/bisect.hpp"
#include "edit/moves.hpp"
#include "edit/needle.hpp"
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

Pattern copies_at(const Pattern& corners, const Pattern& shape) {
  const Pattern copies = dilate(corners, shape);
  const Grid& grid = corners.rule().grid();
  return grid.shape == Grid::Shape::kTorus ? seen_on_torus(copies, grid.area(extent_or_none(copies)))
                                           : copies;
}

}  // namespace

Needle::Needle(const Pattern& like, const Pattern& needle, const FindOptions& options)
    : margin_(options.margin) {
  if (needle.population().is_zero()) throw InputError("the pattern to find is empty");
  if (margin_ > kMostMargin) throw InputError("the margin may be at most " + std::to_string(kMostMargin));
  Pattern phase = beside(as_two_state(like, "finding"), needle);
  const Pattern near = like.universe().filled(Rect{0, 0, 1, 1}.grown(margin_));
  const BigInt phases = phases_of(phase, options);
  for (BigInt time = 0; time < phases; time += 1, phase = phase.advance(1)) {
    for (const Orientation orientation : Orientation::all()) {
      check_stop(like);
      const Pattern turned = phase.oriented(orientation);
      const Pattern placed = turned.shifted(-corner_of(turned));
      if (std::ranges::find(forms_, placed, &Form::shape) == forms_.end())
        forms_.push_back({orientation, time, placed, extent_or_none(placed), dilate(placed, near) - placed});
      if (!options.any_orientation) break;
    }
  }
}

// The corner of each isolated copy, which may lie across the edges of a torus.
Pattern Needle::corners_of_copies(const Pattern& pattern, const Form& form) const {
  check_stop(pattern);
  const std::vector<Point> alive = small_cells(form.shape);
  const std::vector<Point> dead = form.margin.cells();
  const auto corners_in = [&](const Pattern& seen) {
    return with_tree(seen, [&](Store& store) { return matches(store, root_of(seen), alive, dead); });
  };
  const Grid& grid = pattern.rule().grid();
  if (!grid.bounded() || grid.shape == Grid::Shape::kPlane) return corners_in(pattern);
  const Rect box = extent_or_none(pattern);
  const BigInt span = span_of(form.shape);
  if (grid.shape == Grid::Shape::kTorus) {
    const Rect area = grid.area(box.grown(span + margin_));
    return corners_in(seen_on_torus(pattern, area.grown(span + margin_))).cropped(area);
  }
  if (box.empty() || grid.area(box).contains(box.grown(std::max<BigInt>(span >> 1, margin_))))
    return corners_in(pattern);
  throw InputError("a match might lie across the twisted edges of the grid " + grid.name() +
                   "; to search as if they were not joined, read the pattern on the grid 'infinite'");
}

Found Needle::find_in(const Pattern& pattern) const {
  const Pattern cells = as_two_state(pattern, "finding");
  Found found;
  for (const Form& form : forms_) {
    const Pattern corners = corners_of_copies(cells, form);
    found.count += corners.population();
    if (!corners.empty()) found.by_form.push_back({form.orientation, form.phase, form.shape, corners});
  }
  return found;
}

bool Needle::is_in(const Pattern& pattern, const std::optional<Rect>& window) const {
  const bool can_crop = window && !pattern.rule().grid().bounded();
  const Pattern cells = as_two_state(can_crop ? pattern.cropped(window->grown(margin_)) : pattern, "finding");
  return std::ranges::any_of(forms_, [&](const Form& form) {
    const Pattern corners = corners_of_copies(cells, form);
    if (!window || corners.empty()) return !corners.empty();
    const Rect room{window->x, window->y, window->width - form.box.width + 1,
                    window->height - form.box.height + 1};
    return !room.empty() && !corners.cropped(room).empty();
  });
}

Found find(const Pattern& pattern, const Pattern& needle, const FindOptions& options) {
  const Pattern own = pattern.universe().adopt(needle);
  const Access access(pattern, options.control);
  return Needle(pattern, own, options).find_in(pattern);
}

std::optional<Course> Matches::course() const {
  if (corners.rule().grid().bounded()) return std::nullopt;
  return course_of(shape.with_generation(corners.generation()));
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
          {"phase", GET(it.phase)},
          {GET(inlined(it.course)), kIfAny}})

DESCRIBE(Found, {"Found", "The copies of a needle."}, {{"count", GET(it.count)}, {"/forms", GET(it.by_form)}})

}  // namespace hashlife

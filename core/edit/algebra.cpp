#include "hashlife/algebra.hpp"

#include "formats/wechsler.hpp"
#include "hashlife/period.hpp"
#include "objects/object.hpp"
#include "pattern/access.hpp"
#include "pattern/placing.hpp"
#include "pattern/two_state.hpp"
#include "tree/convolve.hpp"

namespace hashlife {
namespace {

Pattern negated(const Pattern& pattern) { return pattern.oriented({false, true, true}); }

Pattern cornered(const Pattern& pattern) { return pattern.shifted(-extent_or_none(pattern).corner()); }

// `links` has the opposite of each of its cells.
Pattern flooded(const Pattern& pattern, const Pattern& seed, const Pattern& links) {
  Pattern found = pattern & seed;
  Pattern behind = found;
  for (Pattern front = found; !front.empty(); found = found | front) {
    check_stop(pattern);
    // A link from the front leads only to itself, the front before it, or the next.
    behind = std::exchange(front, (pattern & convolve(front, links)) - front - behind);
  }
  return found;
}

}  // namespace

Pattern convolve(const Pattern& a, const Pattern& b, bool exclusive) {
  const Pattern own = as_two_state(a, "a convolution");
  const Pattern other = own.universe().adopt(as_two_state(b, "a convolution"));
  return with_tree(own, [&](Store& store) {
    return convolved(store, root_of(own), root_of(other),
                     exclusive ? SetOperation::kSymmetricDifference : SetOperation::kUnion);
  });
}

Pattern match(const Pattern& pattern, const Pattern& live, const Pattern& dead) {
  const Pattern cells = as_two_state(pattern, "matching");
  const Pattern wanted = as_two_state(live, "matching");
  if (wanted.empty()) throw InputError("the live cells to match are none, so they would match without end");
  const Pattern places = cells.shifted(-first_cell(wanted));
  const Rect seen = extent_or_none(cells).grown(span_of(wanted));
  const Pattern gaps = cells.universe().filled(seen) - cells;
  const Pattern clear = as_two_state(dead, "matching") - wanted;
  return places - convolve(gaps, negated(wanted)) - convolve(cells, negated(clear));
}

Pattern ships_on_lane(const Pattern& pattern, const Pattern& ship, const Control& control) {
  const Pattern own = unmarked(pattern.universe().adopt(ship));
  const Access access(pattern, control);
  const std::optional<Period> motion = find_period(own);
  if (!motion || motion->displacement == Point{} || motion->first.generation() != own.generation())
    throw InputError("a stream is made of copies of a spaceship");
  const Point& step = motion->displacement;
  const Pattern cells = unmarked(pattern);
  const Pattern near = pattern.universe().filled({-1, -1, 3, 3});
  Pattern ships = cells.cropped({});
  for (Pattern phase = own; phase.generation() < own.generation() + motion->period;
       phase = jumped(phase, 1)) {
    for (const Point& shift :
         match(cells.occupied(), phase.occupied(), convolve(phase.occupied(), near)).cells()) {
      access.budget().check();
      const BigInt laps = step.x.is_zero() ? shift.y / step.y : shift.x / step.x;
      if (scaled(step, laps) == shift && is_subset(phase.shifted(shift), cells))
        ships = ships | phase.shifted(shift);
    }
  }
  return ships;
}

Pattern component_containing(const Pattern& pattern, const Pattern& seed, const Pattern& halo) {
  const Pattern steps = as_two_state(halo, "a halo");
  return flooded(as_two_state(pattern, "a component"), as_two_state(seed, "a component"),
                 steps | negated(steps));
}

std::vector<Pattern> components(const Pattern& pattern, const Pattern& halo) {
  constexpr std::size_t kMostComponents = 1'000'000;
  constexpr std::size_t kBytesPerComponent = 512;
  const Pattern steps = pattern.universe().adopt(as_two_state(halo, "a halo"));
  const Pattern links = steps | negated(steps);
  Reservation listed(Access(pattern).budget());
  std::vector<Pattern> parts;
  for (Pattern rest = as_two_state(pattern, "a component"); !rest.empty(); rest = rest - parts.back()) {
    if (parts.size() == kMostComponents)
      throw InputError("there are over " + with_commas(kMostComponents) + " components");
    with_store(pattern, [&](Store& /*store*/) { listed.add(kBytesPerComponent); });
    parts.push_back(flooded(rest, rest.universe().from_cells(std::array{first_cell(rest)}), links));
  }
  return parts;
}

bool is_subset(const Pattern& part, const Pattern& whole) {
  const Pattern cells = unmarked(part);
  return (unmarked(whole) & cells) == cells;
}

std::string octodigest(const Pattern& pattern) {
  std::string least;
  for (const Orientation orientation : Orientation::all()) {
    const std::string digest = cornered(pattern.oriented(orientation)).digest();
    if (least.empty() || digest < least) least = digest;
  }
  return least;
}

std::string wechsler(const Pattern& pattern) {
  constexpr int kWidestCoded = 10'000;
  constexpr int kMostCodedCells = 2'000'000;
  const Pattern cells = cornered(as_two_state(pattern, "a Wechsler code"));
  if (cells.empty()) return "0";
  if (span_of(cells) > kWidestCoded || cells.population() > kMostCodedCells)
    throw InputError("a Wechsler code is given for up to 2,000,000 cells, within 10,000 by 10,000");
  Spots spots;
  for (const auto& [x, y] : cells.cells()) spots.push_back(spot_at(x.int64(), y.int64(), 1));
  std::string best;
  for (const Symmetry symmetry : RuleModel::of(cells.rule()).symmetries()) {
    const std::string code = wechsler_code(shape_of(spots, symmetry));
    if (best.empty() || std::pair(code.size(), code) < std::pair(best.size(), best)) best = code;
  }
  return best;
}

}  // namespace hashlife

#include "hashlife/compare.hpp"

#include "edit/moves.hpp"
#include "hashlife/error.hpp"
#include "hashlife/universe.hpp"
#include "pattern/describe.hpp"

namespace hashlife {

Point corner_shift(const Pattern& from, const Pattern& to) {
  return lawful_shift(from.rule(),
                      to.extent().value_or(Rect{}).corner() - from.extent().value_or(Rect{}).corner());
}

std::optional<Move> find_move(const Pattern& from, const Pattern& to, UpTo allowed) {
  const Pattern target = from.universe().adopt(to);
  if (from == target) return Move{};
  if (allowed == UpTo::kNothing || from.occupied().population() != target.occupied().population())
    return std::nullopt;
  const Rect own = from.extent().value_or(Rect{});
  const Rect box = target.extent().value_or(Rect{});
  for (const Orientation orientation : Orientation::all()) {
    if (Orientation{orientation.swap_axes}({own.width, own.height}) == Point{box.width, box.height} &&
        can_turn(from.rule(), orientation)) {
      const Pattern image = turned(from, orientation);
      const Point shift = corner_shift(image, target);
      if (image.shifted(shift) == target) return Move{orientation, shift};
    }
    if (allowed == UpTo::kShift) break;
  }
  return std::nullopt;
}

void check_combinable(const Pattern& a, const Pattern& b) {
  const Rule& rule = a.rule();
  if (!b.rule().acts_like(rule)) {
    throw InputError("the patterns have different rules, " + rule.name() + " and " + b.rule().name() +
                     ": choose one, with --rule or with_rule()");
  }
  if (rule.background(a.generation()) != rule.background(b.generation())) {
    throw InputError("in " + rule.name() +
                     " the background flips each generation, so odd and even ones cannot be combined");
  }
}

DESCRIBE(Move, {"Move", "An orientation about the cell (0, 0), and then a shift."},
         {{"orientation", GET(it.orientation)},
          {"/shift", GET(it.shift)},
          {"dx/", GET(it.shift.x)},
          {"dy/", GET(it.shift.y)}})

}  // namespace hashlife

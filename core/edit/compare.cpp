#include "hashlife/compare.hpp"

#include "hashlife/error.hpp"
#include "hashlife/universe.hpp"
#include "pattern/describe.hpp"

namespace hashlife {

Point corner_shift(const Pattern& from, const Pattern& to) {
  return to.extent().value_or(Rect{}).corner() - from.extent().value_or(Rect{}).corner();
}

Pattern centred(const Pattern& pattern) {
  const Rect box = pattern.extent().value_or(Rect{});
  return pattern.shifted({-(box.width >> 1) - box.x, -(box.height >> 1) - box.y});
}

std::optional<Move> find_move(const Pattern& from, const Pattern& to, UpTo allowed) {
  const Pattern target = from.universe().adopt(to);
  if (from == target) return Move{};
  if (allowed == UpTo::kNothing || from.occupied().population() != target.occupied().population())
    return std::nullopt;
  const Rect own = from.extent().value_or(Rect{});
  const Rect box = target.extent().value_or(Rect{});
  for (const Orientation orientation : Orientation::all()) {
    if (Orientation{orientation.swap_axes}({own.width, own.height}) == Point{box.width, box.height}) {
      const Pattern turned = from.oriented(orientation);
      const Point shift = corner_shift(turned, target);
      if (turned.shifted(shift) == target) return Move{orientation, shift};
    }
    if (allowed == UpTo::kShift) break;
  }
  return std::nullopt;
}

Pattern at_origin(const Pattern& pattern) {
  return pattern.shifted(-pattern.extent().value_or(Rect{}).corner());
}

std::string turn_warning(const Rule& rule, Orientation orientation) {
  if (std::ranges::count(rule.symmetries(), orientation) > 0) return "";
  const bool is_certain = rule.family() != Rule::Family::kRuleFile;
  return (is_certain ? "the rule is not" : "the rule does not say that it is") +
         std::string(" the same after ") + name_of(orientation) + ", so the pattern " +
         (is_certain ? "will" : "may") + " evolve differently";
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

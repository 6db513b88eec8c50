#include "hashlife/compare.hpp"

#include "hashlife/universe.hpp"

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

}  // namespace hashlife

#include "search/touching.hpp"

#include "objects/separation.hpp"

namespace hashlife {

bool touches_as_of_old(const Rule& rule) {
  const std::int64_t range = rule.range();
  for (std::int64_t y = -range; y <= range; ++y) {
    for (std::int64_t x = -range; x <= range; ++x) {
      const bool touched = !RuleModel::of(rule).is_hexagonal || std::abs(x - y) <= range;
      if (touched != touch(rule, spot_at(x, y))) return false;
    }
  }
  return true;
}

}  // namespace hashlife

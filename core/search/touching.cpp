#include "search/touching.hpp"

#include "rule/families/larger_than_life.hpp"

namespace hashlife {

bool sees_whole_square(const Rule& rule) {
  if (rule.is_wide()) {
    const std::vector<int>& weights = LargerThanLife::of(rule).neighbourhood.weights;
    return std::ranges::count(weights, 0) == (weights[weights.size() / 2] == 0 ? 1 : 0);
  }
  // A MAP names all eight neighbours, even those that it ignores.
  const Rule::Table table = rule.base().table();
  unsigned seen = 0;
  for (unsigned block = 0; block < table.size(); ++block) {
    for (unsigned cell = 1; cell < table.size(); cell *= 2)
      seen |= table[block] != table[block ^ cell] ? cell : 0;
  }
  return (seen & kMooreNeighbours) == kMooreNeighbours;
}

}  // namespace hashlife

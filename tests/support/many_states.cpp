#include "support/many_states.hpp"

#include "plain/plain.hpp"

namespace hashlife::test {
namespace {

template <class Value>
Value one_of(Random& random, const std::vector<Value>& values) {
  return values[random() % values.size()];
}

// A few low states and the last, so that transitions do match however many states there are.
int common_state(Random& random, int states) {
  return std::min(one_of<int>(random, {1, 1, 2, 3, 255}), states - 1);
}

}  // namespace

std::string random_table(Random& random, int states) {
  struct Shape {
    std::string name;
    int neighbours;
    std::vector<std::string> symmetries;
  };
  const auto shape = one_of<Shape>(
      random,
      {{"Moore",
        8,
        {"none", "permute", "rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal"}},
       {"vonNeumann", 4, {"none", "permute", "rotate4", "rotate4reflect", "reflect_horizontal"}},
       {"hexagonal", 6, {"none", "permute", "rotate2", "rotate3", "rotate6", "rotate6reflect"}},
       {"oneDimensional", 2, {"none", "permute", "reflect"}}});
  const std::string last = std::to_string(states - 1);
  std::string text = "@RULE Random\n@TABLE\nn_states:" + std::to_string(states) +
                     "\nneighborhood:" + shape.name + "\nsymmetries:" + one_of(random, shape.symmetries) +
                     "\nvar z={" + last + ",0}\nvar y={1,0}\n";
  for (int i = 0; i < shape.neighbours; ++i)
    text += "var any" + std::to_string(i) + "={0,1," + std::to_string(std::min(2, states - 1)) + "," + last +
            "}\n";
  for (int line = pick(random, 4, 14); line > 0; --line) {
    std::vector<std::string> fields{std::to_string(pick(random, 0, 1) * common_state(random, states))};
    for (int i = 0; i < shape.neighbours; ++i) {
      fields.push_back(pick(random, 1, shape.neighbours) > 2
                           ? "any" + std::to_string(i)
                           : one_of<std::string>(random, {"0", "1", "y", "z"}));
    }
    fields[pick(random, 1, shape.neighbours)] =
        std::to_string(common_state(random, states));  // keeps space empty
    const std::string& copied = fields[pick(random, 0, shape.neighbours)];
    fields.push_back(line % 2 == 0 ? copied
                                   : std::to_string(pick(random, 0, 1) * common_state(random, states)));
    for (const std::string& field : fields) text += field + ",";
    text.back() = '\n';
  }
  return text;
}

Rule random_many_state_rule(Random& random, int round) {
  const int states = one_of<int>(random, {3, 4, 5, 8, 16, 17, 40, 256});
  if (round % 3 == 0) return Rule::from_definition(random_table(random, round % 15 == 0 ? 2 : states));
  std::string base = "W";
  while (base.starts_with('W')) base = Rule::parse(random_rule(random)).name();
  if (round % 3 == 1) return Rule::parse(base + "History");
  const std::size_t suffix = !base.starts_with("MAP") && (base.ends_with('H') || base.ends_with('V')) ? 1 : 0;
  return Rule::parse(base.insert(base.size() - suffix, "/" + std::to_string(states)));
}

States state_soup(Random& random, const Rect& area, const Rule& rule) {
  const auto states = static_cast<int>(rule.states());
  States cells;
  for (const Point& place : soup(random, area)) {
    const int state = pick(random, 0, 3) == 0 ? pick(random, 1, states - 1) : common_state(random, states);
    if (state != Rule::kBoundary || pick(random, 0, 3) == 0)
      cells.push_back({place, static_cast<std::uint8_t>(state)});
  }
  return cells;
}

States plain_states(const Pattern& pattern, int generations) {
  States cells = pattern.state_cells();
  for (int i = 0; i < generations; ++i)
    cells = plain_step_states(cells, pattern.rule(), pattern.generation() + i);
  return cells;
}

}  // namespace hashlife::test

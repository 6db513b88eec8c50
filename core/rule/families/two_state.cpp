#include "rule/families/families.hpp"

namespace hashlife {
namespace {

struct TwoState final : RuleModel {
  explicit TwoState(const NamedTable& rule) {
    name = rule.name;
    neighbours = rule.neighbours;
    set_table(rule.table);
  }

  unsigned next(const Surroundings& cells) const override {
    return table_gives_life(cells.index([](unsigned state) { return state == 1; }), cells.odd_generation) ? 1
                                                                                                          : 0;
  }
};

}  // namespace

Model parse_two_state(const std::string& text) {
  const std::optional<NamedTable> rule = parse_table(text, false);
  return rule ? std::make_shared<TwoState>(*rule) : nullptr;
}

Model two_state_base(NamedTable rule) {
  // A hexagonal MAP has another order of bits for two states.
  if (rule.name.starts_with("MAP") && rule.name.size() == 3 + 22) rule.name = map_name(rule.table);
  return std::make_shared<TwoState>(rule);
}

}  // namespace hashlife

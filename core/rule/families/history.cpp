// History: the odd states follow a two-state rule, and the others mark where cells have been.

#include "hashlife/error.hpp"
#include "rule/families/families.hpp"

namespace hashlife {
namespace {

struct History final : RuleModel {
  explicit History(const NamedTable& rule) {
    family = Rule::Family::kHistory;
    stepping = Stepping::kHistory;
    name = (rule.name == "B3/S23" ? "Life" : rule.name) + "History";
    states = 7;
    neighbours = rule.neighbours;
    set_table(rule.table);
    live = 0b0101010;
    base = two_state_base(rule);
  }

  unsigned next(const Surroundings& cells) const override {
    constexpr std::array<unsigned, 7> kIfAlive{1, 1, 1, 3, 3, 5, 6};
    constexpr std::array<unsigned, 7> kIfDead{0, 2, 2, 4, 4, 4, 6};
    const bool lives = table_gives_life(cells.index([](unsigned state) { return state % 2 == 1; }), false);
    const unsigned boundaries = cells.index([](unsigned state) { return state == Rule::kBoundary; });
    const bool killed = cells.centre() % 2 == 1 && (boundaries & neighbours) != 0;
    return (lives && !killed ? kIfAlive : kIfDead).at(cells.centre());
  }

  bool acts_like(const RuleModel& other) const override { return neighbours == other.neighbours; }

  std::vector<Colour> colours() const override {
    return {{0, 0, 0},     {60, 230, 90},  {30, 45, 130},  {225, 250, 225},
            {220, 50, 50}, {245, 220, 60}, {110, 110, 110}};
  }
};

}  // namespace

Model parse_history(const std::string& text) {
  const std::optional<NamedTable> rule = parse_table_before(text, "history");
  if (!rule) return nullptr;
  if (rule->table[0] && !rule->table[511])
    throw InputError("with B0, a History rule must keep a cell alive when all its neighbours are");
  return std::make_shared<History>(*rule);
}

}  // namespace hashlife

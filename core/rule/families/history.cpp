// History: the odd states follow a two-state rule, and the others mark where cells have been.

#include "rule/families/families.hpp"

namespace hashlife {
namespace {

struct History final : OnTable {
  explicit History(const NamedTable& rule)
      : OnTable(rule, "History", Rule::Family::kHistory, Stepping::kHistory, 7) {
    live = 0b0101010;
    base = two_state_base(rule);
  }

  unsigned next(const Surroundings& cells) const override {
    constexpr std::array<unsigned, 7> kIfAlive{1, 1, 1, 3, 3, 5, 6};
    constexpr std::array<unsigned, 7> kIfDead{0, 2, 2, 4, 4, 4, 6};
    const bool lives = table_gives_life(cells.index([](unsigned state) { return state % 2 == 1; }), false);
    const bool killed =
        cells.centre() % 2 == 1 && (states_beside(cells) & state_bits({Rule::kBoundary})) != 0;
    return (lives && !killed ? kIfAlive : kIfDead).at(cells.centre());
  }

  std::vector<Colour> colours() const override {
    return {{0, 0, 0},     {60, 230, 90},  {30, 45, 130},  {225, 250, 225},
            {220, 50, 50}, {245, 220, 60}, {110, 110, 110}};
  }
};

}  // namespace

Model parse_history(const std::string& text) {
  const std::optional<NamedTable> rule = parse_table_before(text, "History");
  return rule ? std::make_shared<History>(*rule) : nullptr;
}

}  // namespace hashlife

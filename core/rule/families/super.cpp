// Super: History with more marks. The odd states follow a two-state rule; those from 9 up pass their colour
// on to the cells that they give birth to, and the even states from 14 up are labels that change beside one
// another.

#include <bit>

#include "rule/families/families.hpp"

namespace hashlife {
namespace {

struct Super final : OnTable {
  explicit Super(const NamedTable& rule)
      : OnTable(rule, "Super", Rule::Family::kSuper, Stepping::kSuper, 26) {
    live = kOdd;
    base = two_state_base(rule);
  }

  unsigned next(const Surroundings& cells) const override {
    const unsigned own = cells.centre();
    const std::uint32_t near = states_beside(cells);
    const bool is_walled = (near & state_bits({Rule::kBoundary})) != 0;
    if (is_walled && (own == 7 || own == 8 || own >= 13)) return 0;
    const bool lives = table_gives_life(cells.index([](unsigned state) { return state % 2 == 1; }), false);
    if (own % 2 == 0) return lives ? born(own, near & kOdd) : still_dead(own, near);
    if (lives && !is_walled) return own;
    return own >= 13 ? 0 : own == 5 ? 4 : own + 1;
  }

  static unsigned born(unsigned own, std::uint32_t parents) {
    if (own == Rule::kBoundary) return own;
    if (own == 4 || own == 8) return own - 1;
    if (parents == 0) return 1;
    const unsigned highest = std::bit_width(parents) - 1;
    const std::uint32_t others = parents - state_bits({highest});
    if (highest >= 9 && (others == 0 || others == state_bits({highest >= 13 ? 3U : 7U}))) return highest;
    return (parents & state_bits({1, 3, 5, 9, 11})) == 0 ? 13 : 1;
  }

  static unsigned still_dead(unsigned own, std::uint32_t near) {
    const auto if_beside = [&](std::uint32_t wanted, unsigned state) {
      return (near & wanted) != 0 ? state : own;
    };
    switch (own) {
      case 14: return 0;
      case 16: return if_beside(kOdd | state_bits({14}), 14);
      case 18: return if_beside(state_bits({22}), 22);
      case 20: return if_beside(state_bits({18}), 18);
      case 22: return if_beside(state_bits({20}), 20);
      case 24: return if_beside(kOdd | state_bits({14, 18}), 18);
      default: return own;
    }
  }

  std::vector<Colour> colours() const override {
    return colours_of({0x000000, 0x3CE65A, 0x1E2D82, 0xFFD8FF, 0xDC3232, 0xF5DC3C, 0x6E6E6E,
                       0xFF69B4, 0x800080, 0x00BFFF, 0x004080, 0x40E0D0, 0x008040, 0xFFFFFF,
                       0xFF6347, 0xFA8072, 0xDB7093, 0xFFA500, 0xF5DEB3, 0x00FFFF, 0xC0C0C0,
                       0xC0FF80, 0xFFB6C1, 0x00FF7F, 0x010101, 0xFF007F});
  }

  static constexpr std::uint32_t kOdd = 0x2aaaaaa;
};

}  // namespace

Model parse_super(const std::string& text) {
  const std::optional<NamedTable> rule = parse_table_before(text, "Super");
  return rule ? std::make_shared<Super>(*rule) : nullptr;
}

}  // namespace hashlife

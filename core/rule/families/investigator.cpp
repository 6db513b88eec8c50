// Investigator: states 0 and 1 follow a two-state rule, among fixed and blinking cells that force, forbid or
// sway what they do.

#include "rule/families/families.hpp"

namespace hashlife {
namespace {

struct Investigator final : OnTable {
  explicit Investigator(const NamedTable& rule)
      : OnTable(rule, "Investigator", Rule::Family::kInvestigator, Stepping::kInvestigator, 21) {}

  unsigned next(const Surroundings& cells) const override {
    constexpr std::array<unsigned, 21> kBlinked{0,  1,  2,  3,  4,  5,  7,  6,  8,  9, 11,
                                                10, 13, 12, 14, 15, 16, 17, 18, 20, 19};
    const unsigned own = cells.centre();
    if (own > 1) return kBlinked.at(own);
    const auto is_beside = [near = states_beside(cells)](std::uint32_t wanted) {
      return (near & wanted) != 0;
    };
    if (is_beside(own == 0 ? state_bits({8, 9, 12, 13, 14}) : state_bits({2, 3, 6, 7, 14, 16})))
      return 1 - own;
    if (own == 0 && is_beside(state_bits({15, 16})) && !is_beside(state_bits({1}))) return 0;
    const std::uint32_t counted = state_bits({1, 2, 4, 6, 8, 10, 12, 15, 16, 17 + own, 19 + own});
    return table_gives_life(cells.index([&](unsigned state) { return (counted >> state) % 2 == 1; }), false)
               ? 1
               : 0;
  }

  std::vector<Colour> colours() const override {
    return colours_of({0x000000, 0x00EC5B, 0x00C0FE, 0xFE0000, 0xFEFEFE, 0x4B4B4B, 0xEF29FE,
                       0x400080, 0xFEE600, 0x968000, 0x82C800, 0x007828, 0xFE8C00, 0x8C4600,
                       0x0000FE, 0xC0C0C0, 0x808080, 0xFE708C, 0xAE00A8, 0x00987F, 0x00493B});
  }
};

}  // namespace

Model parse_investigator(const std::string& text) {
  const std::optional<NamedTable> rule = parse_table_before(text, "Investigator");
  return rule ? std::make_shared<Investigator>(*rule) : nullptr;
}

}  // namespace hashlife

#pragma once

// Each family reads its own spellings, given with no blanks and no grid. It returns null if the text does not
// look like one of them, and throws `InputError`, with the cause alone, if it is a bad one.

#include "rule/model.hpp"
#include "rule/spelling.hpp"

namespace hashlife {

Model parse_two_state(const std::string& text);
Model parse_generations(const std::string& text);
Model parse_history(const std::string& text);
Model parse_super(const std::string& text);
Model parse_investigator(const std::string& text);
Model parse_jvn(const std::string& text);
Model parse_larger_than_life(const std::string& text);

/// `Grid::parse`, for a rule of this family.
Grid grid_for(const RuleModel& model, std::string_view text);

/// A bit for each of some states below 32.
constexpr std::uint32_t state_bits(std::initializer_list<unsigned> states) {
  std::uint32_t bits = 0;
  for (const unsigned state : states) bits |= 1U << state;
  return bits;
}

/// From numbers like 0xRRGGBB.
inline std::vector<Colour> colours_of(std::initializer_list<unsigned> codes) {
  std::vector<Colour> colours;
  for (const unsigned code : codes)
    colours.push_back({static_cast<std::uint8_t>(code >> 16), static_cast<std::uint8_t>(code >> 8),
                       static_cast<std::uint8_t>(code)});
  return colours;
}

/// A family whose further states lie over a two-state rule, and whose name is that rule's and a suffix.
struct OnTable : RuleModel {
  OnTable(const NamedTable& rule, const char* suffix, Rule::Family own, Stepping kernel, unsigned count) {
    family = own;
    stepping = kernel;
    name = (rule.name == "B3/S23" ? "Life" : rule.name) + suffix;
    states = count;
    neighbours = rule.neighbours;
    set_table(rule.table);
  }

  /// As `state_bits`.
  std::uint32_t states_beside(const Surroundings& cells) const {
    std::uint32_t bits = 0;
    for (unsigned place = 0; place < 9; ++place)
      bits |= ((neighbours >> (8 - place)) & 1U) << cells.states[place];
    return bits;
  }
  bool acts_like(const RuleModel& other) const override { return neighbours == other.neighbours; }
};

/// The two-state rule with the table of a many-state one.
Model two_state_base(NamedTable rule);

}  // namespace hashlife

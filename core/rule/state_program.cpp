#include "rule/state_program.hpp"

#include "rule/families/rule_file.hpp"

namespace hashlife {

StateProgram::StateProgram(const Rule& rule, unsigned cell_shift)
    : family(rule.family()), states(rule.states()), neighbours(rule.neighbours()), shift(cell_shift) {
  const RuleFile* const file = RuleFile::of(rule);
  if (file == nullptr) return;
  tree = file->tree;
  const StateSet quiet = tree.quiet_states();
  const StateSet inert = tree.inert_states();
  const unsigned side = 1U << kRuleFileShift;
  unpacked.resize(std::size_t{1} << 16);
  for (unsigned bytes = 0; bytes < unpacked.size(); ++bytes) {
    for (unsigned cell = 0; cell < 8 / side; ++cell) {
      const auto part = [&](unsigned row) { return (bytes >> (8 * row + cell * side)) & ((1U << side) - 1); };
      const unsigned state = part(0) | part(1) << side;
      unpacked[bytes].states[cell] = static_cast<std::uint8_t>(state);
      unpacked[bytes].flags |= ((quiet[state] ? 0U : 1U) | (inert[state] ? 0U : 1U << 16)) << cell;
    }
  }
}

}  // namespace hashlife

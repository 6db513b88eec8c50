#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "rule/circuit.hpp"
#include "rule/decision_tree.hpp"

namespace hashlife {

/// A rule of more than two states, in the form that its kernel wants.
struct StateProgram {
  static constexpr unsigned kRuleFileShift = 2;

  /// The two cells of a rule file that a byte from each of two rows of bits holds.
  struct Unpacked {
    std::array<std::uint8_t, 2> states;
    /// A bit for each cell that is not quiet, and from bit 16 up for each that is not inert.
    std::uint32_t flags;
  };

  /// A cell is 2^`cell_shift` bits wide.
  StateProgram(const Rule& rule, unsigned cell_shift);

  Rule::Family family;
  unsigned states;
  unsigned neighbours;
  unsigned shift;
  DecisionTree tree;               ///< for a rule file
  std::vector<Unpacked> unpacked;  ///< likewise; by the first byte, plus 256 times the second
};

}  // namespace hashlife

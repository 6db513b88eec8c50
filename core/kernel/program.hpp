#pragma once

#include "rule/circuit.hpp"
#include "rule/decision_tree.hpp"

namespace hashlife {

struct Kernel;

/// A rule, made ready for one kernel.
struct Program {
  using Stepping = RuleModel::Stepping;

  /// The two cells that a byte from each of two rows of bits holds, in the widest coding.
  struct Unpacked {
    std::array<std::uint8_t, 2> states;
    /// A bit for each cell that is not quiet, and from bit 16 up for each that is not inert.
    std::uint32_t flags;
  };

  Program(const Rule& source, const Kernel& on);

  const Kernel& kernel;
  Rule rule;  ///< on the open plane
  Stepping stepping;
  unsigned states;
  unsigned planes;  ///< bits in a state
  unsigned shift;   ///< in a tree, a cell is 2^shift bits wide
  Circuits circuits;

  // For stepping cell by cell.
  const DecisionTree* tree = nullptr;
  std::vector<Unpacked> unpacked;  ///< by the first byte, plus 256 times the second
};

}  // namespace hashlife

#pragma once

#include "circuit/circuit.hpp"

namespace hashlife {

/// One step of a circuit on vector registers. A wire that is not in one is in its row, or on the stack.
struct Instruction {
  enum class Kind : std::uint8_t { kLoad, kSpill, kGate, kResult };

  Kind kind;
  unsigned target;                   ///< the register that is loaded, stored or computed
  Circuit::Wire wire = 0;            ///< that is loaded or spilt
  Circuit::Gate gate{};              ///< for its kind and its truth
  std::array<unsigned, 3> inputs{};  ///< registers; only the first can be `target`, unless they are the same
};

std::vector<Instruction> on_registers(const Circuit& circuit, unsigned registers);

/// A function that steps `Columns`, for this processor. It may be put anywhere.
std::vector<std::uint8_t> assemble(const Circuit& circuit, unsigned vector_bytes);

}  // namespace hashlife

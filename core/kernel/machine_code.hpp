#pragma once

#include <memory>

#include "circuit/circuit.hpp"

namespace hashlife {

struct Columns;

/// A circuit as x86-64 or AArch64 code that steps `Columns`, with its wires in registers.
struct MachineCode {
  /// For vectors of 16, 32 or 64 bytes; the last takes ternary gates. `step` is null on another processor, or
  /// if the system does not let a program make code.
  static MachineCode of(const Circuit& circuit, unsigned vector_bytes);

#if defined(_WIN64)
  // The code keeps no vector register, as in Linux's convention.
  void(__attribute__((sysv_abi)) * step)(const Columns*) = nullptr;
#else
  void (*step)(const Columns*) = nullptr;
#endif
  std::shared_ptr<void> memory;
};

}  // namespace hashlife

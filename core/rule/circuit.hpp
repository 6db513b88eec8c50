#pragma once

// A rule as a boolean circuit, so that one pass over it steps hundreds of cells held one to a bit.
//
// The circuit is the rule's reduced decision diagram: every gate is a two-way switch on one input. A rule
// that needs only the number of live neighbours asks about the bits of that number, which takes about a tenth
// of the gates.

#include <array>
#include <cstdint>
#include <vector>

#include "hashlife/rule.hpp"

namespace hashlife {

struct Circuit {
  enum class Kind : std::uint8_t {
    kLife,    ///< B3/S23, which the kernels have by hand; no gates
    kCounts,  ///< inputs 0 to 3 are the bits of the live count of the 3x3 block, and input 4 is the centre
    kCells,   ///< input i is bit i of the index into Rule::Table
  };

  /// Wires 0 to 8 are the inputs. Gates write from `kFirstGateWire` up, reusing wires that are done with.
  using Wire = std::uint8_t;
  static constexpr Wire kZero = 9;
  static constexpr Wire kOne = 10;
  static constexpr Wire kFirstGateWire = 11;
  /// No diagram of nine inputs has more than 141 gates.
  static constexpr unsigned kMostWires = kFirstGateWire + 141;

  struct Gate {
    Wire selector;
    Wire if_one;
    Wire if_zero;
    Wire output;
  };

  Kind kind = Kind::kLife;
  std::vector<Gate> gates;
  Wire output = kZero;
  /// For `kCells`, the same rule for kernels with byte shuffles. From bit 5 down, a byte's index is NE N NW E
  /// centre W, and a bit's is SE S SW.
  alignas(16) std::array<std::uint8_t, 64> lookup{};
};

/// The circuits for a step from an even and from an odd generation. They work on the cells that differ from
/// the background, so neither ever fills empty space. They differ only if the rule strobes.
using Circuits = std::array<Circuit, 2>;

Circuits compile(const Rule& rule);

}  // namespace hashlife

// A rule as a boolean circuit, so that one pass over it steps hundreds of cells held one to a bit.
#pragma once

#include "hashlife/rule.hpp"

namespace hashlife {

struct Circuit {
  /// Wires 0, 1 and 2 are the rows above, level with and below a cell. Each gate drives the next wire.
  using Wire = std::uint16_t;
  static constexpr Wire kRows = 3;

  enum class Kind : std::uint8_t {
    kWest,  ///< gives each cell what its western neighbour has on the first input
    kEast,
    kAnd,
    kOr,
    kXor,
    kAndNot,  ///< the second input, and not the first
    kTernary
  };

  struct Gate {
    Kind kind;
    std::array<Wire, 3> inputs;  ///< one that has fewer repeats its last
    std::uint8_t truth = 0;      ///< of a `kTernary`: bit 4a + 2b + c is the result
  };

  Wire add(Kind kind, Wire a, Wire b) {
    gates.push_back({kind, {a, b, b}});
    return static_cast<Wire>(kRows + gates.size() - 1);
  }
  std::size_t wires() const { return kRows + gates.size(); }

  /// Only the gates that the output needs, each as late as it can be, which keeps few wires in use at once.
  Circuit pruned() const;
  /// The same function with as much logic as possible merged into `kTernary` gates, as AVX-512 has them.
  Circuit with_ternary_gates() const;

  std::vector<Gate> gates;
  Wire output = 0;
};

/// What a gate of two inputs gives, for bits of any width.
template <class Bits>
Bits apply_gate(Circuit::Kind kind, const Bits& a, const Bits& b) {
  using enum Circuit::Kind;
  return kind == kAnd ? a & b : kind == kOr ? a | b : kind == kXor ? a ^ b : ~a & b;
}

/// A small circuit for a table that leaves empty space empty; none unless it is isotropic or sees at most
/// seven cells. It takes a millisecond or two. With `ternary`, it is made of such gates.
std::optional<Circuit> synthesise(const Rule::Table& table, bool ternary);

/// A circuit of some hundreds of gates for any such table.
Circuit expand(const Rule::Table& table);

}  // namespace hashlife

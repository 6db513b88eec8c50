#pragma once

#include "circuit/circuit.hpp"

namespace hashlife {

/// Wires that may tell a rule all that it needs to know of a 3x3 block, such as the bits of the number of
/// neighbours. Those that a rule does not read cost nothing.
struct Features {
  Circuit circuit;
  std::vector<Circuit::Wire> wires;
};

/// The sets that are worth trying for a table, the cheapest first. Not all of them need decide it.
std::vector<Features> feature_sets(const Rule::Table& table);

}  // namespace hashlife

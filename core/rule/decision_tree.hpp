#pragma once

#include "rule/model.hpp"

namespace hashlife {

/// A many-state rule as a look-up of one cell after another. A node is `states` entries in a row, and each
/// entry says where the next node starts; those of the last cell's nodes are new states.
struct DecisionTree {
  unsigned states = 0;
  std::vector<std::uint8_t> places;  ///< the cells of a `Rule::Block` that are asked about, in order
  std::vector<std::uint32_t> entries;
  std::uint32_t root = 0;

  unsigned next(const Rule::Block& block) const {
    std::uint32_t at = root;
    for (const unsigned place : places) at = entries[at + block[place]];
    return at;
  }

  /// The states that never change, whatever is round them.
  StateSet inert_states() const;
  /// Some states, 0 among them, such that nothing changes where there are no others.
  StateSet quiet_states() const;

  friend bool operator==(const DecisionTree&, const DecisionTree&) = default;
};

}  // namespace hashlife

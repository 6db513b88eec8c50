#pragma once

// Trees hold bits. A cell of a many-state rule is a square block of them: 2x2 for up to 16 states, and 4x4
// for more. To the store, the collector and the recursion such a pattern is only a larger two-state one, in
// which light is two or four times as fast. A coding translates between cells and bits at their borders.

#include "rule/model.hpp"
#include "store/store.hpp"
#include "tree/edit.hpp"

namespace hashlife {

using StateMap = std::array<std::uint8_t, 256>;

template <class Function>
StateMap state_map(const Function& image) {
  StateMap map{};
  for (unsigned state = 1; state < map.size(); ++state) map[state] = static_cast<std::uint8_t>(image(state));
  return map;
}

struct Coding {
  /// A cell is 2^shift bits wide. The low bits of its state are in its first row and the rest in its second.
  unsigned shift = 0;

  static constexpr Coding for_states(unsigned states) { return {states <= 2 ? 0U : states <= 16 ? 1U : 2U}; }
  static Coding of(const Rule& rule) { return {RuleModel::of(rule).cell_shift()}; }

  unsigned planes() const { return shift == 0 ? 1 : 2U << shift; }
  unsigned cells_in_leaf_row() const { return kLeafSide >> shift; }

  unsigned state(const Leaf& leaf, unsigned x, unsigned y) const {
    const unsigned side = 1U << shift;
    const auto part = [&](unsigned row) {
      return (leaf.rows[y * side + row] >> (x * side)) & ((1U << side) - 1);
    };
    return shift == 0 ? part(0) : part(0) | part(1) << side;
  }
  /// The cell must be empty.
  void put(Leaf& leaf, unsigned x, unsigned y, unsigned state) const {
    const unsigned side = 1U << shift;
    leaf.rows[y * side] |= (state & ((1U << side) - 1)) << (x * side);
    if (shift > 0) leaf.rows[y * side + 1] |= ((state >> side) & ((1U << side) - 1)) << (x * side);
  }

  /// The operations of edit.hpp and measure.hpp, on cells.
  unsigned state(const Store& store, Node root, const Point& cell) const;
  std::optional<Rect> bounds(const Store& store, Node root) const;
  Node shifted(Store& store, Node root, const Point& by) const;
  Node oriented(Store& store, Node root, Orientation orientation) const;
  Node cropped(Store& store, Node root, const Rect& window) const;
  /// Where both have a cell, `a`'s state stands; the symmetric difference keeps the cells whose states
  /// differ.
  Node combined(Store& store, Node a, Node b, SetOperation operation) const;

  /// The same pattern in the coding `to`, with each state replaced by its image.
  Node recoded(Store& store, Node root, Coding to, const StateMap& map) const;
  /// One bit of each state, as a two-state tree.
  Node plane(Store& store, Node root, unsigned bit) const;
  Node from_planes(Store& store, std::span<const Node> planes) const;

  friend bool operator==(const Coding&, const Coding&) = default;
};

}  // namespace hashlife

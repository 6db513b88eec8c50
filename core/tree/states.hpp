#pragma once

// Building, counting and listing the cells of a tree in any coding.

#include <deque>

#include "tree/builder.hpp"
#include "tree/coding.hpp"

namespace hashlife {

/// A `TreeBuilder` for each bit of the states that it is given.
class StateBuilder {
 public:
  explicit StateBuilder(Store& store) : store_(store) { planes_.emplace_back(store); }

  void add_run(const BigInt& x, const BigInt& y, const BigInt& length, unsigned state) {
    if (state == 1) return planes_.front().add_run(x, y, length);
    add_to_planes(x, y, length, state);
  }
  /// Cells in state 1.
  void add_bits(const BigInt& x, const BigInt& y, std::uint64_t bits) {
    planes_.front().add_bits(x, y, bits);
  }
  /// The smallest that holds the states given so far.
  Coding coding() const { return Coding::for_states(1U << planes_.size()); }
  Node finish(Coding coding);

 private:
  void add_to_planes(const BigInt& x, const BigInt& y, const BigInt& length, unsigned state);

  Store& store_;
  std::deque<TreeBuilder> planes_;
};

/// Cells may come in any order. Throws `InputError` if one is given two states.
Node tree_of_cells(Store& store, std::vector<Cell> cells, Coding coding);

/// The number of cells in each of the first `states` states; that for state 0 is left at 0.
std::vector<BigInt> count_states(const Store& store, Node root, Coding coding, unsigned states);

/// The cells that are not in state 0, in reading order. Throws `InputError` beyond `kMostListedCells`.
std::vector<Cell> list_states(const Store& store, Node root, Coding coding);

}  // namespace hashlife

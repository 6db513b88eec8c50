#pragma once

// A whole bounded grid as an array of bits, stepped by the SIMD kernel with no hashing.
//
// The grid, with a rim of ghost cells round it, is cut into vertical strips one word wide that overlap by two
// columns, so that the kernel never carries a bit between words. After each step the overlaps are copied from
// the neighbouring strips, and the ghosts from the cells that the grid's shape puts there.

#include "kernel/kernel.hpp"
#include "store/store.hpp"

namespace hashlife {

class DenseGrid {
 public:
  using Words = Vector<std::uint64_t>;

  /// The size of one generation of a grid with four edges.
  static BigInt words_for(const Grid& grid);

  /// `root` must lie inside the grid.
  DenseGrid(Store& store, const Grid& grid, Node root);

  void step(const Kernel& kernel, const Circuit& circuit);
  const Words& words() const { return cells_; }
  Node to_tree(Store& store) const;

 private:
  static constexpr std::size_t kColumnsPerStrip = 62;

  struct Ghost {
    std::size_t from;  // bit numbers in `cells_`
    std::size_t to;
  };

  static BigInt strips_for(const Grid& grid);
  std::size_t bit_of(const Point& cell) const;
  void add_ghost(const Grid& grid, const Point& place);
  void complete();

  Point origin_;  // the top left ghost
  std::size_t rows_;
  std::size_t strips_;
  Words cells_;
  Words stepped_;  // one word longer at each end
  Words masks_;    // the bits of each strip that are cells of the grid; one word longer at each end
  Vector<Ghost> ghosts_;
};

}  // namespace hashlife

#pragma once

// One generation of a wide rule, by running sums. If P is the running sum of the cells along a row, then a
// run of equal weights is the difference of P at its two ends, however long it is:
//
//     weights on the cells     . 1 1 1 1 1 .
//     weights on P            -1 . . . . 1 .
//
// The same works downwards and along the diagonals, and can be repeated. So a square of any size takes four
// look-ups, or taps, in a table that is summed across and down; a diamond takes eight; and a disc takes a few
// for each row. Sums wrap round, and where they start makes no difference, so nothing needs to be cleared or
// to be wider than a count.

#include "base/spot.hpp"
#include "rule/families/larger_than_life.hpp"

namespace hashlife {

struct WideStep {
  /// Rows are worked on in whole multiples of this many cells.
  static constexpr std::size_t kLanes = 32;
  static constexpr std::size_t rounded(std::size_t cells) { return (cells + kLanes - 1) / kLanes * kLanes; }

  struct Tap {
    int x;
    int y;
    int weight;
  };
  struct StateWeight {
    int state;
    int weight;
  };

  explicit WideStep(const LargerThanLife& rule);

  /// Of the rows of a window that gives this many cells across.
  std::size_t pitch(std::size_t width) const { return rounded(width + 2 * margin) + 2 * kLanes; }
  /// A power of two: how many rows of the last sum are kept.
  std::size_t kept_rows() const;
  std::size_t scratch_bytes(std::size_t width) const;
  /// Roughly the vector instructions for each cell.
  std::size_t cost() const;

  unsigned states;
  int reach;
  int margin = 0;  ///< what a window has round the cells that it gives: a little more than `reach`
  int growth = 0;  ///< how far beyond the box round some cells one may be born
  bool needs_32_bits = false;
  // State 0 weighs nothing here, and the counts allow for that.
  std::vector<StateWeight> weights;
  unsigned sums_across = 0;
  std::vector<int> slants;  ///< for each sum downwards, how far east it goes from one row to the next
  /// For all cells; or on a triangular grid, for even cells and for odd.
  std::vector<std::vector<Tap>> taps;
  std::array<Outcomes, 2> outcomes;
};

/// Cells, a byte to each, to be stepped.
struct WideWindow {
  const std::uint8_t* cells;  ///< with the step's margin, and its pitch
  Box filled;                 ///< not empty; no cell lies outside it
  std::size_t width;          ///< of what it gives
  std::size_t height;
  std::uint8_t* next;  ///< its rows are `rounded`
  std::byte* scratch;
  bool odd_generation;
  bool odd_corner;                    ///< whether the first cell that it gives is odd
  const std::function<void()>* poll;  ///< if it is set, it is called every millisecond or so of a long step
  Box live;                           ///< gets the box round the new cells
};

}  // namespace hashlife

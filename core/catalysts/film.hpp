// The generations of a small reaction, a bit to a cell, on a stack. A search goes down by adding frames, and
// comes back by cutting them off.
//
// A frame is the union of some strips, each 64 cells wide and of any height and place. So there is no edge
// for a reaction to reach, a catalyst is added as one more strip, and the usual frame is a single strip that
// the kernel steps in a few dozen instructions.
#pragma once

#include <bit>

#include "catalysts/form.hpp"
#include "collisions/small_patterns.hpp"

namespace hashlife::catalysts {

constexpr int kRowCells = 64;

/// The same cells in a row that starts `by` further west. Fewer than 64 either way.
constexpr Row slid(Row row, int by) { return by >= 0 ? row << by : row >> -by; }

/// A step may touch this many words beyond the rows that it needs.
constexpr int kSpareRows = Columns::kWidestVector / sizeof(Row) + 2;

/// Each of `count` rows becomes the next generation of the row below it. With more `lanes`, so many patterns
/// have their rows by turns.
inline void step_rows(const Program& program, Row* rows, int count, int lanes = 1) {
  const std::size_t pitch = lanes * sizeof(Row);
  program.kernel.step_columns(*program.steps[0],
                              {reinterpret_cast<std::byte*>(rows), 1, 0, count * pitch, pitch});
}

struct Frame {
  std::uint32_t first = 0;  ///< of its strips
  std::uint32_t count = 0;
  // Round its cells; the right and the bottom are not included.
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  /// Makes its bounds hold those of another too.
  void cover(const Frame& other) {
    if (other.right == other.left) return;
    const bool is_empty = right == left;
    left = is_empty ? other.left : std::min(left, other.left);
    top = is_empty ? other.top : std::min(top, other.top);
    right = is_empty ? other.right : std::max(right, other.right);
    bottom = is_empty ? other.bottom : std::max(bottom, other.bottom);
  }
};

/// How a form's zone differs from the form.
struct Look {
  Row wrong = 0;
  Row wrong_anchors = 0;

  bool is_present() const { return wrong == 0; }
  void add(const Form& form, int y, Row cells) {
    wrong |= (cells ^ form.cell_rows[y]) & form.zone_rows[y];
    wrong_anchors |= (cells ^ form.cell_rows[y]) & form.anchor_rows[y];
  }
};

class Film {
 public:
  struct Length {
    std::size_t rows = 0;
    std::size_t strips = 0;
  };

  explicit Film(collisions::SmallWorld& world);

  Length length() const { return length_; }
  /// The frames that were made since it had this length are lost.
  void cut(Length length) { length_ = length; }

  Frame of(const Spots& cells);
  Frame with(const Frame& frame, const Placement& added);
  Frame next(const Frame& frame);

  Spots cells(const Frame& frame) const;
  /// Gives `out` so many rows, from (x,y).
  void copy(const Frame& frame, int x, int y, int height, Row* out) const;
  bool is_alive(const Frame& frame, int x, int y) const;
  Look look(const Frame& frame, const Placement& place) const;
  /// One of them, if it has lost any.
  std::optional<Spot> lost_anchor(const Frame& frame, const Placement& place) const;

 private:
  struct Strip {
    int left;
    int top;
    int height;
    std::size_t at;  // its first row
  };

  Row* room(int rows);
  void add_strip(Frame& frame, int left, int top, int height);

  collisions::SmallWorld& world_;
  const Program& program_;
  Array<Row> rows_;
  Array<Strip> strips_;
  Length length_;
};

}  // namespace hashlife::catalysts

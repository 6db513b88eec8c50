#pragma once

#include <algorithm>
#include <array>
#include <compare>

#include "hashlife/big_int.hpp"

namespace hashlife {

/// A cell position or a displacement. x grows rightwards and y downwards; points sort in reading order.
struct Point {
  BigInt x;
  BigInt y;

  friend bool operator==(const Point&, const Point&) = default;
  friend std::strong_ordering operator<=>(const Point& a, const Point& b) {
    return a.y == b.y ? a.x <=> b.x : a.y <=> b.y;
  }
  friend Point operator+(const Point& a, const Point& b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(const Point& a, const Point& b) { return {a.x - b.x, a.y - b.y}; }
  Point operator-() const { return {-x, -y}; }
};

/// A place and its state. Cells sort in reading order.
struct Cell {
  Point place;
  std::uint8_t state = 1;

  friend auto operator<=>(const Cell&, const Cell&) = default;
};

/// The cells with `x <= cell.x < x + width` and `y <= cell.y < y + height`.
struct Rect {
  BigInt x;
  BigInt y;
  BigInt width;
  BigInt height;

  Point corner() const { return {x, y}; }
  /// One past the last column.
  BigInt right() const { return x + width; }
  /// One past the last row.
  BigInt bottom() const { return y + height; }
  bool empty() const { return width <= 0 || height <= 0; }
  bool contains(const Point& p) const { return p.x >= x && p.x < right() && p.y >= y && p.y < bottom(); }
  bool contains(const Rect& r) const {
    return r.x >= x && r.right() <= right() && r.y >= y && r.bottom() <= bottom();
  }
  /// Wider by `margin` on every side.
  Rect grown(const BigInt& margin) const {
    return {x - margin, y - margin, width + margin * 2, height + margin * 2};
  }
  Rect moved(const Point& by) const { return {x + by.x, y + by.y, width, height}; }
  /// The smallest rectangle that holds both.
  Rect joined(const Rect& other) const {
    const Point low{std::min(x, other.x), std::min(y, other.y)};
    return {low.x, low.y, std::max(right(), other.right()) - low.x,
            std::max(bottom(), other.bottom()) - low.y};
  }
  /// The cells in both; `empty()` if there are none.
  Rect overlap(const Rect& other) const {
    const Point low{std::max(x, other.x), std::max(y, other.y)};
    return {low.x, low.y, std::min(right(), other.right()) - low.x,
            std::min(bottom(), other.bottom()) - low.y};
  }

  friend bool operator==(const Rect&, const Rect&) = default;
};

/// One of the eight symmetries of a square, about the cell (0,0): first the swap, then the negations.
struct Orientation {
  bool swap_axes = false;
  bool negate_x = false;
  bool negate_y = false;

  /// All eight, the identity first and then the other turns.
  static constexpr std::array<Orientation, 8> all() {
    return {{{},
             {true, true, false},
             {false, true, true},
             {true, false, true},
             {false, true, false},
             {false, false, true},
             {true, false, false},
             {true, true, true}}};
  }

  Point operator()(const Point& p) const {
    const Point q = swap_axes ? Point{p.y, p.x} : p;
    return {negate_x ? -q.x : q.x, negate_y ? -q.y : q.y};
  }

  friend bool operator==(const Orientation&, const Orientation&) = default;
};

/// `identity`, `rotate 90`, `flip x` and so on. Turns are clockwise.
inline std::string name_of(Orientation orientation) {
  constexpr std::array kNames{"identity", "rotate 90", "rotate 180",    "rotate 270",
                              "flip x",   "flip y",    "flip diagonal", "flip antidiagonal"};
  constexpr std::array kAll = Orientation::all();
  return kNames.at(std::ranges::find(kAll, orientation) - kAll.begin());
}

}  // namespace hashlife

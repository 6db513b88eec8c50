#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hashlife/geometry.hpp"

namespace hashlife {

/// The surface that a pattern lives on. The default is the open plane.
struct Grid {
  enum class Shape : std::uint8_t { kOpen, kPlane, kTorus, kKleinBottle, kCrossSurface, kSphere };

  Shape shape = Shape::kOpen;
  BigInt width;           ///< 0 for no left and right edges
  BigInt height;          ///< 0 for no top and bottom edges
  BigInt shift_x;         ///< how far crossing the bottom edge moves a cell rightwards
  BigInt shift_y;         ///< how far crossing the right edge moves a cell downwards
  bool mirror_x = false;  ///< crossing the top or bottom edge mirrors x
  bool mirror_y = false;  ///< crossing the left or right edge mirrors y

  /// Reads `infinite`, or Golly's notation: `P30,20`, `T64,64`, `T30+5,20`, `K30*,20`, `C30,20`, `S30`.
  static Grid parse(std::string_view text);
  static Grid plane(BigInt width, BigInt height) {
    return {Shape::kPlane, std::move(width), std::move(height), 0, 0};
  }
  /// Golly's canonical notation; empty for the open plane.
  std::string name() const;

  bool bounded() const { return shape != Shape::kOpen; }
  BigInt left() const { return -(width >> 1); }
  BigInt top() const { return -(height >> 1); }
  bool contains(const Point& cell) const;
  /// The grid's cells, taking the extent of `within` in a direction that has no edges.
  Rect area(const Rect& within) const;
  /// The cell that is seen at `cell`, which is in the grid or one step outside it; none beyond a plane.
  std::optional<Point> wrap(const Point& cell) const;

  friend bool operator==(const Grid&, const Grid&) = default;
};

/// A two-state rule on the 3x3 neighbourhood, and the grid that it runs on. The default is Life, B3/S23.
class Rule {
 public:
  /// The next state for each neighbourhood. From bit 8 down to bit 0: NW N NE W centre E SW S SE.
  using Table = std::bitset<512>;
  static constexpr unsigned kCentre = 16;

  Rule();
  /// Reads any usual spelling, with an optional `:grid`. Throws `InputError`, naming the cause.
  static Rule parse(std::string_view text);

  /// Golly's canonical spelling, grid included.
  std::string name() const { return grid_.bounded() ? name_ + ":" + grid_.name() : name_; }
  const Table& table() const { return table_; }
  const Grid& grid() const { return grid_; }
  Rule on(Grid grid) const;

  /// True if empty space is alive at this generation, as B0 rules have it. A pattern holds the cells that
  /// differ from the background, as in Golly.
  bool background(const BigInt& generation) const {
    return table_[0] && (table_[511] || generation.is_odd());
  }
  /// True if the background alternates between dead and alive.
  bool strobes() const { return table_[0] && !table_[511]; }

  /// The orientations under which the table is the same: all eight if the rule is isotropic.
  std::vector<Orientation> symmetries() const;

  /// Rules are equal if they act alike, however they are spelled.
  friend bool operator==(const Rule& a, const Rule& b) { return a.table_ == b.table_ && a.grid_ == b.grid_; }

 private:
  Rule(std::string name, const Table& table) : name_(std::move(name)), table_(table) {}

  std::string name_;
  Table table_;
  Grid grid_;
};

}  // namespace hashlife

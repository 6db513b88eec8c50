#pragma once

#include <unordered_map>

#include "hashlife/pattern.hpp"
#include "objects/object.hpp"
#include "tiles/tiles.hpp"

namespace hashlife {

/// Cells that are periodic when left alone. The first is at (0,0).
struct Shape : Object {
  /// One of the objects that a census counts.
  struct Part {
    std::uint32_t code;  ///< its place in `Shapes::apgcodes`
    Spots cells;         ///< in the shape's first phase
    std::int64_t period;
    Spot travel;
  };

  /// Shapes, each with the place of its first cell.
  using Flock = std::vector<std::pair<const Shape*, Spot>>;

  std::vector<Box> boxes;           ///< by phase
  Box box;                          ///< round them all
  std::size_t most_cells = 0;       ///< in any phase
  mutable std::vector<Part> parts;  ///< empty until `Shapes::parts` is asked
  mutable Flock flock;              ///< empty until `Shapes::flock` is asked
};

/// Cells that become more than this many are taken to be growing, not oscillating.
constexpr std::size_t most_growth(std::size_t cells) { return 16 * cells + 50'000; }

/// What has been learnt of the shapes of one rule. The same few turn up in one pattern after another.
class Shapes {
 public:
  /// What some cells do when left alone. At most one of these is set.
  struct Fate {
    const Shape* shape = nullptr;  ///< they are periodic
    const Spots* ship = nullptr;   ///< they become a spaceship, whose own motion would put it here now
    bool dies = false;
  };

  Shapes(const Program& program, Budget& budget);

  const Rule& rule() const { return rule_; }
  Budget& budget() const { return budget_; }
  const Lattice& lattice() const { return lattice_; }
  /// As far as is seen in so many generations. The first cell is at (0,0).
  Fate fate(const Spots& cells, std::size_t generations);
  /// Null unless the cells, of which the first is at (0,0), have a period up to `most_period`.
  const Shape* find(const Spots& cells, std::size_t most_period) { return fate(cells, most_period).shape; }
  const Shape* find_anywhere(const Spots& cells, std::size_t most_period) {
    return cells.empty() ? nullptr : find(moved(cells, -place_of(cells[0])), most_period);
  }
  const std::vector<Shape::Part>& parts(const Shape& shape);
  /// The ships of a moving shape that never come within reach of each other.
  const Shape::Flock& flock(const Shape& shape);
  /// Forgets all shapes if they take much memory. No pointer to one may be held.
  void trim();

  /// The next generation of any cells.
  Spots stepped(const Spots& cells);

  /// The place of an apgcode in `apgcodes()`, which only grows.
  std::uint32_t code_of(const std::string& apgcode);
  const std::vector<std::string>& apgcodes() const { return apgcodes_; }

 private:
  struct SpotsHash {
    std::size_t operator()(const Spots& cells) const;
  };
  struct Known {
    std::unique_ptr<Shape> shape;
    Spots ship;
    bool dies = false;
    std::size_t generations = 0;  // for which it was run
    bool is_decided = false;      // a longer run would show no more
  };

  Known run_alone(const Spots& cells, std::size_t most);
  std::unique_ptr<Shape> shape_with(const Spots& cells, std::size_t period, Spot travel);

  const Rule& rule_;
  Lattice lattice_;
  Tiles alone_;
  std::unordered_map<Spots, Known, SpotsHash> known_;
  std::unordered_map<Spots, std::uint32_t, SpotsHash> codes_by_cells_;
  std::unordered_map<std::string, std::uint32_t> codes_;
  std::vector<std::string> apgcodes_;
  Budget& budget_;
  Reservation remembered_;
};

}  // namespace hashlife

#pragma once

// Proves that a soup has settled, and names what is left. It is the argument of analysis/ash.cpp in machine
// integers, with all that is learnt of a shape kept for later soups.

#include <map>
#include <optional>
#include <unordered_map>

#include "analysis/object.hpp"
#include "hashlife/pattern.hpp"
#include "search/field.hpp"

namespace hashlife {

class Sorter {
 public:
  struct Axis {
    std::int64_t low;  // of the cells of one period
    std::int64_t high;
    std::int64_t travel;  // in one period
  };

  struct Shape {
    std::int64_t period;
    std::array<Axis, 2> axes;
    std::vector<std::uint32_t> objects;

    bool moves() const { return axes[0].travel != 0 || axes[1].travel != 0; }
  };

  struct Group {
    const Shape* shape;
    Spot place;
  };

  struct Sorted {
    /// Places in `apgcodes()`, once for each object.
    std::vector<std::uint32_t> objects;
    /// 0 if no two objects ever meet. Otherwise, generations until those that may meet have passed each
    /// other.
    std::int64_t wait = 0;
    /// A multiple of every period, or 0 if the least is over a million.
    std::int64_t period = 1;
  };

  Sorter(const Rule& rule, const Kernel& kernel);

  /// None unless `cells` fall into groups with periods up to `watched`. `envelope` holds every cell that is
  /// alive within that many generations.
  std::optional<Sorted> sort(const Spots& cells, const Spots& envelope, unsigned watched,
                             const Control& control);

  /// Null unless the cells, of which the first is at (0,0), have a period up to `most_period`. The shape
  /// lasts until the next `sort`.
  const Shape* shape_for(const Spots& cells, unsigned most_period, const Control& control);
  /// A time by which the two have passed each other for good, or 0 if they never come near. They have been
  /// seen apart for `watched` generations.
  static std::int64_t last_encounter(const Group& one, const Group& other, unsigned watched);

  /// The place of an apgcode in `apgcodes()`, which only grows.
  std::uint32_t place_of(const std::string& apgcode);
  const std::vector<std::string>& apgcodes() const { return apgcodes_; }

 private:
  struct SpotsHash {
    std::size_t operator()(const Spots& cells) const;
  };

  std::optional<Object> periodic(const Spots& cells, unsigned most_period, const Control& control);

  Rule rule_;
  std::vector<Orientation> symmetries_;
  Field alone_;
  std::unordered_map<Spots, Shape, SpotsHash> shapes_;  // each with its first cell at (0,0)
  std::size_t remembered_cells_ = 0;
  std::map<Cells, std::uint32_t> places_by_cells_;
  std::map<std::string, std::uint32_t> places_;
  std::vector<std::string> apgcodes_;
};

}  // namespace hashlife

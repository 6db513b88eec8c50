#pragma once

#include <string>
#include <vector>

#include "hashlife/rule.hpp"

namespace hashlife {

/// Cells in reading order.
using Cells = std::vector<Point>;

/// A small periodic object, as lists of cells.
struct Object {
  std::vector<Cells> phases;  ///< one period, or a whole number of them
  Point displacement;         ///< over all of `phases`

  /// The cells at any time, before or after the first phase.
  Cells at(const BigInt& time) const;
  /// Round all of its phases.
  Rect bounds() const;
  /// The same object with just one period of phases.
  Object reduced() const;
  /// `symmetries` are the orientations under which the rule is the same.
  std::string apgcode(const std::vector<Orientation>& symmetries) const;
};

Rect bounds_of(const Cells& cells);
Cells moved(Cells cells, const Point& by);
/// Turned, and moved so that its bounds start at (0,0).
Cells shape_of(Cells cells, Orientation orientation = {});

/// Disjoint sets of the numbers below a size.
class Partition {
 public:
  explicit Partition(std::size_t size);

  void join(std::size_t a, std::size_t b) { parent_[find(a)] = find(b); }
  /// For each number its set, the sets being numbered from 0 in order of their first members.
  std::vector<std::size_t> labels();

 private:
  std::size_t find(std::size_t member);

  std::vector<std::size_t> parent_;
};

/// Calls `visit` with the index of each of `cells` that is at most `reach` from `centre` along both axes.
template <class Visit>
void for_each_near(const Cells& cells, const Point& centre, int reach, const Visit& visit) {
  for (int dy = -reach; dy <= reach; ++dy) {
    const Point last = centre + Point{reach, dy};
    auto cell = std::lower_bound(cells.begin(), cells.end(), centre + Point{-reach, dy});
    for (; cell != cells.end() && *cell <= last; ++cell)
      visit(static_cast<std::size_t>(cell - cells.begin()));
  }
}

inline std::size_t index_of(const Cells& cells, const Point& cell) {
  return static_cast<std::size_t>(std::lower_bound(cells.begin(), cells.end(), cell) - cells.begin());
}

/// For each cell its cluster: cells at most `reach` apart share one.
std::vector<std::size_t> clusters(const Cells& cells, int reach);

}  // namespace hashlife

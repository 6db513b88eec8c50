#pragma once

#include "base/budget.hpp"
#include "objects/lattice.hpp"

namespace hashlife {

/// A small periodic object, as lists of cells.
struct Object {
  std::vector<Spots> phases;  ///< one period, or a whole number of them
  Spot travel = 0;            ///< over all of `phases`

  std::int64_t period() const { return std::ssize(phases); }
  /// The cells at a time from 0 on.
  Spots at(std::int64_t time) const { return moved(phases[time % period()], travel * (time / period())); }
  /// Round all of its phases.
  Box bounds() const;
  /// The same object with just one period of phases.
  Object reduced() const;
  /// The background must be dead in the first phase, if it strobes.
  std::string apgcode(const Lattice& lattice) const;
  std::string apgcode(const Rule& rule) const { return apgcode(Lattice(rule)); }
};

/// How far `later` is from `cells`, if it is the same cells moved.
std::optional<Spot> shift_between(const Spots& cells, const Spots& later);
/// Turned, and moved so that its bounds start at (0,0).
Spots shape_of(Spots cells, Symmetry symmetry = {});

/// Disjoint sets of the numbers below a size.
class Partition {
 public:
  explicit Partition(std::size_t size);

  void join(std::size_t a, std::size_t b) {
    a = find(a);
    b = find(b);
    parent_[std::max(a, b)] = std::min(a, b);
  }
  bool are_joined(std::size_t a, std::size_t b) { return find(a) == find(b); }
  /// For each number its set, the sets being numbered from 0 in order of their first members.
  std::vector<std::size_t> labels() const;

 private:
  std::size_t find(std::size_t member) {
    while (parent_[member] != member) member = parent_[member] = parent_[parent_[member]];
    return member;
  }

  std::vector<std::size_t> parent_;  // never after the member itself
};

/// Calls visit(i, j) for each `a[i]` and `b[j]` that are at most `reach` apart along both axes.
template <class Visit>
void for_each_near(const Spots& a, const Spots& b, std::int64_t reach, const Visit& visit) {
  // Within one list, each pair is visited once.
  for (std::int64_t dy = -reach; dy <= (&a == &b ? 0 : reach); ++dy) {
    for (std::size_t i = 0, first = 0; i < a.size(); ++i) {
      const Spot row = place_of(a[i]) + spot_at(0, dy);
      const Spot end = &a == &b && dy == 0 ? a[i] : row + spot_at(reach + 1, 0);
      while (first < b.size() && b[first] < row - spot_at(reach, 0)) ++first;
      for (std::size_t j = first; j < b.size() && b[j] < end; ++j) visit(i, j);
    }
  }
}

/// For each cell its cluster: cells at most `reach` apart share one.
std::vector<std::size_t> clusters(const Spots& cells, std::int64_t reach, const Budget& budget);

/// Clusters `envelope`, which has the place of each of `cells`, and asks holds(first, members) of the cells
/// in each cluster until it says no. `members` are measured from `first`, the place of the first of them.
template <class Predicate>
bool all_clusters(const Spots& cells, const Spots& envelope, std::int64_t reach, const Budget& budget,
                  const Predicate& holds) {
  // Each cluster's cells are threaded into a list.
  const std::vector<std::size_t> cluster = clusters(envelope, reach, budget);
  const std::size_t none = cells.size();
  std::vector<std::size_t> heads(envelope.size(), none);
  std::vector<std::size_t> next(cells.size());
  for (std::size_t i = cells.size(), at = envelope.size() - 1; i-- > 0;) {
    while (place_of(envelope[at]) != place_of(cells[i])) --at;
    next[i] = std::exchange(heads[cluster[at]], i);
  }
  Spots members;
  for (const std::size_t head : heads) {
    if (head == none) continue;
    members.clear();
    for (std::size_t i = head; i != none; i = next[i]) members.push_back(cells[i] - place_of(cells[head]));
    if (!holds(place_of(cells[head]), members)) return false;
  }
  return true;
}

}  // namespace hashlife

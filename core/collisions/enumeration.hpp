#pragma once

// Each piece of a collision joins it at some generation: the first at which it is disturbed. Take away those
// that join last, and what is left is a smaller collision, its stem. So every collision is found once, by
// running each stem and trying, at each generation, every place within reach of its cells for the pieces that
// are left. Repeats can then come only from one stem at one generation, where a set of standard forms removes
// them.
//
// The stems are listed first. A unit of work is a band of generations of one of them, and needs no other
// unit.

#include "collisions/pieces.hpp"

namespace hashlife::collisions {

struct Stem {
  std::vector<Body> bodies;  ///< the first of them meet at time 0
  std::int64_t joined = 0;   ///< the time at which the last one does
};

class Enumeration {
 public:
  /// Is given cells in their `standard_form`, at the last generation at which the pieces are out of reach.
  using Visitor = std::function<void(const Spots&)>;

  /// Throws `InputError` for a bad plan, and `MemoryError` if the stems do not fit in the bench's universe.
  Enumeration(const CollisionPlan& plan, SmallWorld& bench);

  std::string name() const;
  std::uint64_t units() const { return stems_.size() * bands_; }
  /// Any number of threads may call it, each with its own bench.
  void visit(std::uint64_t unit, SmallWorld& bench, const Visitor& visitor) const;

 private:
  class Joiner;

  std::pair<std::int64_t, std::int64_t> window(const Stem& stem, SmallWorld& bench) const;

  Pieces pieces_;
  Between lanes_;
  std::optional<Between> timings_;
  std::uint64_t bands_ = 1;
  std::deque<Stem> stems_;  // the first is empty: all pieces join it at once
  Reservation memory_;
};

}  // namespace hashlife::collisions

#pragma once

// Each piece of a collision joins it at some generation: the first at which it is disturbed. Take away those
// that join last, and what is left is a smaller collision, its stem. So every collision is found once, by
// running each stem and trying, at each generation, every place within reach of its cells for the pieces that
// are left. Repeats can then come only from one stem at one generation, where a set of standard forms removes
// them.
//
// Once a stem has settled, one period of its ash shows every way to hit that. But the reaction may have been
// in the way of a piece that comes so soon, so such a piece is held back, a period at a time, until it is
// clear.
//
// The stems are listed first. A unit of work is a band of generations of one of them, and needs no other
// unit. Collisions in which all pieces join at once have no stem, and are shared out by their clusters: all
// the pieces but one, within reach at time 0.

#include <map>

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
  /// A stem that could be joined at more times than were tried.
  struct LeftOut {
    Spots form;
    bool is_cut_short;  ///< it was not followed until it settled; otherwise it sends out ships
  };

  /// Throws `InputError` for a bad plan, and `MemoryError` if the stems do not fit in the world's universe.
  Enumeration(const CollisionPlan& plan, SmallWorld& world);

  std::string name() const;
  std::size_t pieces() const { return pieces_.size(); }
  std::uint64_t units() const { return stems_.size() * bands_ + clusters_.size(); }
  /// Any number of threads may call it, each with its own world. Just one unit of a stem says what was left
  /// out.
  std::optional<LeftOut> visit(std::uint64_t unit, SmallWorld& world, const Visitor& visitor) const;

 private:
  class Joiner;
  // The times at which more pieces join a stem.
  struct Window {
    std::int64_t first = 0;
    std::int64_t last = 0;
    bool is_cut_short = false;
    std::int64_t settled = 0;  // from this time to the last is one period of the ash
    std::vector<Object> ash;   // as it is then; empty unless the stem was followed so far
  };

  Window window(const Stem& stem, SmallWorld& world) const;
  void list_stems(SmallWorld& world);
  void list_clusters(SmallWorld& world);
  void visit_cluster(std::size_t number, SmallWorld& world, const Visitor& visitor) const;

  Pieces pieces_;
  Between lanes_;
  std::optional<Between> timings_;
  std::uint64_t bands_ = 1;
  std::deque<Stem> stems_;  // the first is empty, if there are over two pieces
  std::deque<std::vector<Body>> clusters_;
  std::map<std::uint64_t, std::size_t> cluster_numbers_;  // by the hashes of their forms
  Reservation memory_;
};

/// The same collisions, each once: a target that is like one of the ships is just one more of them.
CollisionPlan with_target_as_ship(CollisionPlan plan, SmallWorld& world);

}  // namespace hashlife::collisions

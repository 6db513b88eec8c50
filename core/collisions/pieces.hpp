#pragma once

#include <set>

#include "collisions/flight.hpp"
#include "hashlife/sweep.hpp"

namespace hashlife::collisions {

/// One orientation of a ship or of the target.
struct Heading : Shape {
  std::size_t kind;
  bool is_target;
  std::vector<Spots> halos;  ///< by phase: the places within reach of it
};

/// Bodies in collisions have no other shapes.
inline const Heading& heading_of(const Body& body) { return static_cast<const Heading&>(*body.shape); }

/// What there is to collide.
class Pieces {
 public:
  /// Throws `InputError` for a piece that is not periodic, or a ship that does not move.
  Pieces(const CollisionPlan& plan, SmallWorld& bench);

  const std::deque<Heading>& headings() const { return headings_; }
  /// How many there are of each kind, and of all.
  const std::vector<std::size_t>& counts() const { return counts_; }
  std::size_t size() const { return size_; }
  /// The same for any order of the ships, and any phase or orientation of them.
  const std::string& name() const { return name_; }

  /// The same for every orientation and place of the bodies. The target has `kTargetState`, and is turned as
  /// it was given.
  Spots standard_form(std::span<const Body> bodies, std::int64_t time) const;

 private:
  void add(const Spots& cells, bool is_target, const std::string& what, SmallWorld& bench);

  std::vector<Symmetry> symmetries_;
  std::deque<Heading> headings_;
  std::vector<std::size_t> counts_;
  std::vector<std::string> kinds_;
  std::size_t size_ = 0;
  std::string name_;
  std::set<Spots> target_phases_;
  Reservation memory_;
};

}  // namespace hashlife::collisions

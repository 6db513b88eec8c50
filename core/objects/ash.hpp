#pragma once

// The proof that a pattern has settled.
//
// Two cells can affect the same cell only if they are at most twice the rule's range apart. So watch a
// pattern for some generations, and cluster all the cells that were ever alive at that distance: each cluster
// evolved alone all that time. If each came back to its shape, the pattern is a set of periodic groups (see
// groups.hpp).
//
// It remains to show that they never meet. Those that stay in place have been seen apart in every phase. For
// the others, their boxes tell when they might come near, and stepping them together then tells whether they
// interact.

#include "objects/groups.hpp"

namespace hashlife {

/// The least and most of x * down - y * across over its cells, in the frame in which it only oscillates.
std::array<std::int64_t, 2> lanes_of(const Shape& shape, std::int64_t across, std::int64_t down);

/// Groups that were seen apart for `watched` generations from time 0. At any time, earlier ones too, each is
/// wherever its own motion puts it.
template <class Int>
class Ash {
 public:
  /// A group at some time: the cells of `shape->phases[phase]`, moved by (x,y).
  struct Placed {
    std::size_t phase;
    Int x;
    Int y;
  };
  /// The times from `first` to `last` at which two groups may be near each other.
  struct Encounter {
    Int first;
    Int last;
    std::array<std::size_t, 2> groups{};
  };

  Ash(std::vector<Group<Int>> groups, std::size_t watched, Shapes& shapes)
      : groups_(std::move(groups)), watched_(watched), shapes_(&shapes) {}

  const std::vector<Group<Int>>& groups() const { return groups_; }
  static Placed placed(const Group<Int>& group, const Int& time);
  std::uint64_t population(const Int& time) const;

  /// The last time, from `earliest` to the end of time, at which groups would disturb each other. If very
  /// many may meet, it can instead be any such time from 0 on.
  std::optional<Int> last_interaction(const Int& earliest) const;
  /// True if all have one velocity.
  bool keeps_together() const;
  /// A time by which every group, and every near miss, has been seen in all its phases.
  Int seen_by() const;
  /// None if their boxes never come within `reach`. Two with one velocity are near for a whole common period.
  static std::optional<Encounter> encounter(const Group<Int>& one, const Group<Int>& other,
                                            std::int64_t reach);

 private:
  std::vector<Encounter> encounters(const Int& earliest, Reservation& room) const;
  std::optional<Int> last_among(std::vector<Encounter> waiting, const Int& earliest) const;
  template <class Visit>
  bool all_pairs_in_lane(std::span<const std::size_t> some, std::span<const std::size_t> others,
                         const Int& earliest, const Visit& visit) const;
  bool interact(const std::vector<Encounter>& encounters, const Int& time) const;
  std::int64_t reach() const { return 2 * shapes_->rule().range(); }

  std::vector<Group<Int>> groups_;
  std::size_t watched_;
  Shapes* shapes_;
};

extern template class Ash<std::int64_t>;
extern template class Ash<BigInt>;

}  // namespace hashlife

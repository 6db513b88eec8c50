#pragma once

// A small pattern that is stepped directly, since a soup seldom repeats enough to pay for hashing.
//
// The kernel turns four leaves into the leaf at their centre, eight generations on. So leaves lie on two
// grids, half a leaf apart, which hold the pattern by turns. A leaf's four neighbours on the other grid are
// both what it is computed from and what is computed from it, and it needs computing only if one of them has
// just changed. Whatever has a period that divides 16 therefore costs nothing.

#include "kernel/kernel.hpp"
#include "search/spot.hpp"

namespace hashlife {

class Field {
 public:
  static constexpr unsigned kStride = 8;

  /// The rule's background must be steady.
  Field(const Rule& rule, const Kernel& kernel);

  /// Starts again from these cells.
  void load(const Spots& cells);
  /// Advances by `kStride` generations.
  void step();
  /// The leaves that the last step computed.
  std::size_t work() const { return computing_.size(); }
  std::uint64_t population() const { return population_[grid_]; }

  /// Each gives cells in reading order, and leaves the field as it is. `generations` is at most `kStride`.
  Spots cells_after(unsigned generations);
  /// The cells that are alive now or within that many generations.
  Spots envelope(unsigned generations);

  /// The cells of each leaf that has just changed, without a change of population, and has none near it.
  std::vector<Spots> lone_movers() const;
  /// True if cells put in this box would be out of reach of all others throughout the next step.
  bool is_clear_around(Spot top_left, Spot bottom_right) const;
  /// Adds or removes cells, moved by `place`.
  void toggle(const Spots& cells, Spot place);

 private:
  struct Slot {
    Spot corner;
    Id id;
  };

  void clear();
  std::size_t slot_of(Spot corner) const;
  Id leaf_at(Spot corner);
  void surround(Id id);
  void wake_around(Id id);
  void note_edit(Id id);
  unsigned cells_around(Id id) const;
  void drop_empty_leaves();
  void compute(const std::vector<Id>& ids, unsigned generations);
  Spots cells_during(unsigned first, unsigned last);

  Circuits circuits_;
  Kernel kernel_;

  // By id. Id 0 stands for any leaf that does not exist, and stays empty.
  std::vector<Leaf> leaves_;
  std::vector<Quad> around_;
  std::vector<Spot> corners_;
  std::vector<std::uint16_t> counts_;
  std::vector<std::uint8_t> awake_;

  std::vector<Slot> slots_;  // ids by corner, in open addressing
  std::vector<Id> due_;      // the leaves that the next step computes
  std::vector<Id> edited_;   // those that were given, not computed, and so are due a step later
  std::vector<Id> computing_;
  std::vector<Quad> squares_;
  std::vector<Leaf> results_;
  std::array<std::uint64_t, 2> population_{};
  std::int64_t reach_ = 0;  // no corner has a greater coordinate, in magnitude
  unsigned grid_ = 0;       // the one that holds the pattern
  std::size_t crowded_at_ = 0;
};

}  // namespace hashlife

#pragma once

// Larger than Life, and its extension HROT. A cell's count is the sum, over a large neighbourhood, of each
// place's weight times the weight of the state that is there. The count decides birth and survival, and a
// cell that does not survive decays as in Generations.

#include "rule/model.hpp"

namespace hashlife {

/// A set of counts.
struct Counts {
  struct Interval {
    std::int64_t low;
    std::int64_t high;

    friend bool operator==(const Interval&, const Interval&) = default;
  };

  bool meets(std::int64_t low, std::int64_t high) const;
  bool has(std::int64_t count) const { return meets(count, count); }
  /// Sorts the intervals, and joins those that touch.
  void tidy();
  friend bool operator==(const Counts&, const Counts&) = default;

  std::vector<Interval> intervals;
};

struct Outcomes {
  Counts birth;
  Counts survival;

  friend bool operator==(const Outcomes&, const Outcomes&) = default;
};

struct WideNeighbourhood {
  /// Reads what follows the N, in upper case: `M`, `@B5C1E6`, `W121202121,0312H`.
  static WideNeighbourhood parse(std::string_view text, int range, unsigned states);

  /// Of the place (x,y) away from a cell.
  int weight(int x, int y, bool odd_cell = false) const {
    return weights[((odd_cell && is_triangular ? -y : y) + reach) * (2 * reach + 1) + x + reach];
  }
  /// The highest count.
  std::int64_t total() const;
  /// The count in empty space.
  std::int64_t empty_count() const;
  friend bool operator==(const WideNeighbourhood&, const WideNeighbourhood&) = default;

  int reach = 0;  ///< along each axis
  std::vector<int> weights;
  std::vector<int> state_weights;
  bool is_hexagonal = false;
  bool is_triangular = false;
};

struct LargerThanLife final : RuleModel {
  /// `written` are the counts as the name has them. Those of survival include `middle`, which a live cell
  /// adds to its own.
  LargerThanLife(std::string canonical, unsigned count, WideNeighbourhood around, const Outcomes& written,
                 int middle);

  /// The rule must be of this family.
  static const LargerThanLife& of(const Rule& rule) {
    return dynamic_cast<const LargerThanLife&>(RuleModel::of(rule));
  }

  unsigned next_state(unsigned state, std::int64_t count, bool odd_generation) const;
  /// True if only state 1 counts, and it counts as 1.
  bool counts_plainly() const;

  unsigned next(const Surroundings& cells) const override;
  bool is_unchanged_by(Symmetry symmetry) const override;
  bool acts_like(const RuleModel& other) const override;
  Grid fitted(Grid grid) const override;

  WideNeighbourhood neighbourhood;
  /// From an even and from an odd generation, for the cells as patterns hold them. No count includes the
  /// middle.
  std::array<Outcomes, 2> outcomes;

 private:
  void invert_background(int middle);
  void become_narrow();
};

}  // namespace hashlife

// Until a catalyst first makes a difference, the reaction goes as if it were not there. So a search need not
// place it before then, and must not place it after. This finds the placements whose time has come.
//
// The first difference is always at an edge cell: one that is dead, and touches the catalyst. Whether there
// is one depends on the reaction's cells round it, and on the catalyst's, of which we take only the count. So
// each cell of the plane has marks, one for each count that would have made a difference there. When a cell
// gains a mark, every catalyst that has such an edge on it is due, unless another of its edges has its mark
// already. Two catalysts can also share an edge cell at which only their sum matters. They are due together.
//
// A mark that comes too soon does no harm. So where arrangement matters as well as count, a mark is made if
// any arrangement would do, and in a wide rule as soon as anything changes within range.
#pragma once

#include "catalysts/film.hpp"
#include "catalysts/problem.hpp"

namespace hashlife::catalysts {

class Contacts {
 public:
  /// A bit for each count from 1 to 8. Bit 0 is for a cell that no zone may hold, and comes with all the
  /// rest.
  using Marks = std::uint16_t;

  struct Change {
    int x;
    int y;
    int time;
    Marks before;
    Marks after;
  };
  /// One placement, or several that are due together.
  struct Due {
    int time;
    std::uint32_t changes;  ///< how many had been made before it
    std::uint32_t first;    ///< of its placements
    std::uint32_t count;
  };
  struct List {
    explicit List(Budget& budget) : due(budget), placements(budget) {}

    void clear() {
      due.clear();
      placements.clear();
    }

    Vector<Due> due;
    Vector<Placement> placements;
  };
  /// What a search can still use.
  struct Wanted {
    unsigned most;                   ///< together
    Box cone;                        ///< a zone must meet this
    std::span<const unsigned> left;  ///< how many more there may be, by kind
  };

  /// The reaction's own cells are marked.
  Contacts(const Problem& problem, Budget& budget);

  /// Makes the marks of one generation, looking only near where it differs from `before`. No zone that
  /// meets the cone then lacks any.
  void scan(const Film& film, const Frame& frame, const Frame& before, int time, const Box& cone);
  /// Adds those that come due by a change, which must be the last to have been undone.
  void list_due(const Change& change, const Wanted& wanted, List& list);
  /// No other zone may then hold its cells.
  void occupy(const Placement& place);

  std::span<const Change> changes() const { return changes_; }
  void undo_to(std::size_t count);
  void redo(std::span<const Change> changes);

 private:
  static constexpr Marks kAll = 0x1ff;
  static constexpr int kPatch = 8;

  // A mark that would block a form, and where it is among the marks of the plane.
  struct Probe {
    std::int32_t offset;
    Marks mark;
  };
  // A form, by the corner of its zone as seen from one of its edges. Most are blocked close to that.
  struct Approach {
    std::array<Probe, 6> nearest;
    const Form* form;
    int x;
    int y;
  };

  // Of one kind of catalyst, by edges of one count. There are up to 64.
  struct Approaches {
    unsigned kind;
    unsigned count;
    std::vector<Approach> all;
    std::vector<Row> patches;  // of each, the zone's cells in the 8x8 square round the edge
  };

  void add_approach(const Form& form, const Form::Edge& edge);
  std::size_t index_of(int x, int y) const {
    return static_cast<std::size_t>(y - top_) * pitch_ + static_cast<std::size_t>(x - left_);
  }
  Row barred_row(int x, int y) const;
  Row barred_patch(int x, int y) const;
  void set(int x, int y, Marks marks);
  void mark(int x, int y, Marks marks, int time = 0);
  bool is_free(const Placement& place) const;
  template <class Visit>
  void for_each_free(int x, int y, Marks counts, const Wanted& wanted, const Visit& visit) const;
  void list_groups(std::size_t first, unsigned sum, Marks sums, const Due& due, unsigned most, List& list);

  const Problem& problem_;
  std::array<Marks, 512> marks_of_block_{};  // from bit 0 up: NW N NE W centre E SW S SE
  std::vector<Approaches> approaches_;
  int widest_ = 0;  // of the zones
  int left_ = 0;
  int top_ = 0;
  std::size_t pitch_ = 0;
  Array<Marks> marks_;
  Array<Row> barred_;  // bit 0 of each cell's marks
  Vector<Change> changes_;
  Array<Row> scratch_;
  std::vector<std::pair<Placement, unsigned>> sharers_;  // of one edge cell, with their counts
  std::vector<Placement> group_;
};

}  // namespace hashlife::catalysts

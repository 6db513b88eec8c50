#pragma once

// Hashlife on a tree of courses, where light crosses one tile in a period. A leaf holds 4x4 tiles, each as
// the course that led to it, and a period counts as four ticks. Only the base case is new: it looks up each
// tile's next course, and notes the blocks of the last ones, which must be proved before the leap's result is
// used.
//
// New surroundings can only be learnt in their real context, and a memoised square has no place. So the base
// case gives up, and the place is worked out from the squares that were being solved above it.

#include "metacell/courses.hpp"

namespace hashlife::metacell {

constexpr unsigned kTileBits = 2;  ///< a tile takes the room of 2^2 by 2^2 cells

/// In tiles from the top square's corner, and in periods from the start of the leap.
struct TilePlace {
  BigInt x;
  BigInt y;
  BigInt time;
};

/// The surroundings of a tile are new.
struct NewSurroundings : std::exception {
  explicit NewSurroundings(TilePlace at) : place(std::move(at)) {}

  TilePlace place;
};

/// 8x8 tiles, in rows.
using TileSquare = std::array<Course, 64>;
TileSquare tiles_of(const Store& store, const Quad& leaves);

/// What one thread has met.
struct alignas(128) SlowNotes {
  explicit SlowNotes(Budget& budget) : blocks(budget), listed(budget) {}

  /// Notes the 4x4 blocks whose top left tiles start at `first`.
  void note_blocks(const Courses& courses, const Course* first);

  Vector<CourseBlock> blocks;  ///< still to be proved
  FlatMap<CourseBlock, bool> listed;
  /// By level, the squares of the batch in progress.
  std::vector<std::pair<const SquareTable*, const Id*>> batches;
};

class SlowLeap {
 public:
  /// `notes` has one for each thread.
  SlowLeap(Hashlife& engine, const Courses& courses, std::vector<SlowNotes>& notes, const BigInt& periods,
           const std::function<bool()>& should_stop);

  std::size_t top_level(unsigned root_level) const { return leap_.plan.top_level(root_level); }
  void run(unsigned top_level, const std::function<void()>& work) { leap_.run(top_level, work); }
  /// A square's result. Throws `NewSurroundings`, with a place that counts from this square.
  Id solve(unsigned level, Pace pace, const Quad& key);

 private:
  struct Gap;
  class Base;

  void climb(unsigned level, Gap& gap) const;

  std::vector<SlowNotes>& notes_;
  Leap leap_;
};

}  // namespace hashlife::metacell

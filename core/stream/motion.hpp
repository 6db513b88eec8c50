#pragma once

// When two layers of one square cannot meet.
//
// Call the cells of a square at least t from its edge its depth t. After t generations only depth t is known,
// and the square's result depends on nothing else.
//
// 1. A layer X moves by v if, throughout depth 4, X four generations on equals X shifted by v. Here v is a
//    step of 1 along a diagonal or of 2 along a row or column. The rule commutes with shifts, and a shift of
//    2 or less takes depth t+4 into depth t. So by induction generation 4m+r, on its depth, is generation r
//    on its own depth, shifted by mv.
// 2. A lane is a line along v. Shifting by v keeps every cell in its lane, so a moving layer never has a cell
//    outside the lanes that its first four generations use. Its lanes, here, are those of every cell that has
//    one of those in its 3x3 block: two more on either side of a diagonal, and one otherwise.
// 3. If two layers move along one axis and share no lane, no 3x3 block ever holds cells of both. Every cell's
//    next state is then what it is in one layer, and empty in the other, for any rule that leaves empty space
//    empty. So their union evolves as the union of their own evolutions.
//
// Both conditions are about single cells and their surroundings, and depth t of a square is the union of
// depth t of its nine overlapping halves. So a square moves if they all do, and its lanes are theirs
// together.

#include <optional>

#include "base/cells.hpp"
#include "stream/lanes.hpp"

namespace hashlife {

/// Ships that go the way of an axis belong in the first layer, and those that go against it in the second.
enum Layer : std::uint8_t { kForward, kBackward };

struct Axis {
  int dx;  ///< in four generations
  int dy;

  /// The lane of a cell in a square of this side. It is never negative.
  std::uint64_t lane(std::uint64_t x, std::uint64_t y, std::uint64_t side) const {
    return dy == 0 ? y : dx == 0 ? x : dx == dy ? x + side - y : x + y;
  }
};

constexpr std::array<Axis, 4> kAxes{{{2, 0}, {0, 2}, {1, 1}, {-1, 1}}};

/// The ways in which all of a square moves, and its lanes along each axis. It has the size of a leaf and is
/// stored as one. The default is that of empty space, which moves every way and has no lanes.
class Motion {
 public:
  /// Larger squares are never said to move, since their lanes would overflow.
  static constexpr unsigned kHighestLevel = 60;

  Motion() = default;
  explicit Motion(const Leaf& stored) : words_(std::bit_cast<Words>(stored)) {}
  Leaf stored() const { return std::bit_cast<Leaf>(words_); }

  static Motion none() {
    Motion motion;
    motion.words_.fill(kNeitherWay);
    return motion;
  }

  bool moves(std::size_t axis, Layer way) const { return (words_[axis] >> (Lanes::kBits + way)) % 2 == 0; }
  void set(std::size_t axis, bool forward, bool backward, Lanes lanes) {
    const std::uint64_t barred = (forward ? 0 : 1) | (backward ? 0 : 2);
    words_[axis] = forward || backward ? barred << Lanes::kBits | lanes.packed() : kNeitherWay;
  }

  /// Takes in the motion of a half-size square whose corner is at (x,y) in this one, which has this side.
  void add(const Motion& part, std::uint64_t x, std::uint64_t y, std::uint64_t side) {
    for (std::size_t axis = 0; axis < kAxes.size(); ++axis) {
      const bool forward = moves(axis, kForward) && part.moves(axis, kForward);
      const bool backward = moves(axis, kBackward) && part.moves(axis, kBackward);
      Lanes both = lanes(axis);
      if (forward || backward) both.add(part.lanes(axis), kAxes[axis].lane(x, y, side / 2));
      set(axis, forward, backward, both);
    }
  }

  /// If each layer moves its own way along one axis, on lanes of its own, they cannot meet. This is then the
  /// gap between them, in lanes.
  friend std::optional<std::uint64_t> passing_gap(const Motion& forward, const Motion& backward) {
    for (std::size_t axis = 0; axis < kAxes.size(); ++axis) {
      if (forward.moves(axis, kForward) && backward.moves(axis, kBackward) &&
          !overlap(forward.lanes(axis), backward.lanes(axis))) {
        return gap(forward.lanes(axis), backward.lanes(axis));
      }
    }
    return std::nullopt;
  }

 private:
  using Words = std::array<std::uint64_t, 4>;
  static constexpr std::uint64_t kNeitherWay = std::uint64_t{3} << Lanes::kBits;

  Lanes lanes(std::size_t axis) const { return Lanes::unpacked(words_[axis]); }

  Words words_{};  // by axis: the lanes, and above them a bit for each way that it does not move
};

}  // namespace hashlife

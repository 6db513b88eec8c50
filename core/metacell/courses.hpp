#pragma once

// What is known of a machine's tiles. A *course* is a tile at each step of one period, where a step is as
// long as Hashlife takes with a block of 2x2 tiles.
//
// The guess is that a tile's course depends on its *surroundings*: it and its eight neighbours, at the start
// of the period. Light is far too quick to promise that, so the guess is proved wherever it is used. The
// middles of all blocks cover the plane. So if, for each block of courses, Hashlife's result at every step is
// the middle of the block at the next, then by induction the courses are the true evolution.

#include "base/flat_map.hpp"
#include "metacell/lattice.hpp"

namespace hashlife::metacell {

/// The lattice does not fit the pattern, or no longer does.
struct Unproved : std::exception {};

/// Courses and kinds of tile are numbered from 0, which is empty space.
using Course = std::uint16_t;
using TileKind = std::uint16_t;
/// Four courses, by `Quadrant` from the lowest bits up.
using CourseBlock = std::uint64_t;

/// The surroundings of a tile.
struct NineKinds {
  /// Three kinds in each, from the lowest bits up.
  std::array<std::uint64_t, 3> rows;

  /// `first` is the top left of the nine, in rows of this `width`.
  static NineKinds at(const TileKind* first, std::size_t width) {
    const auto row = [](const TileKind* kinds) {
      return kinds[0] | std::uint64_t{kinds[1]} << 16 | std::uint64_t{kinds[2]} << 32;
    };
    return {{row(first), row(first + width), row(first + 2 * width)}};
  }
  TileKind centre() const { return static_cast<TileKind>(rows[1] >> 16); }
  friend bool operator==(const NineKinds& a, const NineKinds& b) { return difference(a, b) == 0; }
};

/// New surroundings, each with the nine tiles that it has somewhere in the real pattern. Such a tile either
/// follows a known course, or is itself one of the lesson's, whose numbers start at `kFirstNew`.
struct Lesson {
  static constexpr std::uint32_t kFirstNew = 1 << 16;

  Vector<NineKinds> surroundings;
  Vector<std::array<std::uint32_t, 9>> tiles;
};

/// Its functions throw `Unproved` if there would be more courses or kinds than can be numbered.
class Courses {
 public:
  /// The engine must be on the same rule and beat whenever this is used.
  Courses(Hashlife& engine, const Lattice& lattice);

  TileKind end(Course course) const { return ends_[course]; }
  Id end_tile(Course course) const { return kinds_[end(course)].tile->id; }
  /// A course that has only its end, for a tile that is given and needs no proof.
  Course given(Id tile);

  std::optional<Course> course_in(const NineKinds& surroundings) const {
    if (surroundings == NineKinds{}) return 0;
    const Course* const course = known_.find(surroundings);
    return course != nullptr ? std::optional(*course) : std::nullopt;
  }
  bool is_proved(CourseBlock block) const { return block == 0 || proved_.find(block) != nullptr; }

  // These throw `Sharing::Stopped` if `should_stop` says so.
  /// Runs the lesson's tiles through a period, between their neighbours.
  void learn(const Lesson& lesson, const std::function<bool()>& should_stop);
  /// Throws `Unproved` if a block does not obey the rule.
  void prove(std::span<const CourseBlock> blocks, const std::function<bool()>& should_stop);

 private:
  struct Kind {
    Root tile;
    Course given = 0;
  };

  void work(const std::function<bool()>& should_stop, const std::function<void(Leap&)>& task);
  Pace pace(std::size_t step) const { return step < full_steps_ ? Pace::kFull : Pace::kRemainder; }
  void unpack(Course course, Id* tiles, std::size_t spacing) const;
  Course course_of(std::span<Id> tiles);
  Course add_course(Root tiles, TileKind end);
  TileKind kind_of(Id tile);
  void run_lesson(const Lesson& lesson, Leap& leap, const std::function<bool()>& should_stop);
  void prove_some(std::span<const CourseBlock> blocks, Leap& leap);
  /// Gives the number of the node in `index`, or else that which `add` gives it.
  template <class Add>
  std::uint16_t numbered(FlatMap<std::uint64_t, std::uint16_t>& index, Id id, const Add& add);

  Hashlife& engine_;
  Store& store_;
  const unsigned level_;
  const std::uint64_t stride_;  // the generations of a full step
  const std::size_t full_steps_;
  const std::uint64_t rest_;  // the generations of the last step, if that is shorter
  const std::size_t steps_;
  const unsigned depth_;  // of a tree that has a place for each tile of a course

  std::vector<Kind> kinds_;
  // A course's tiles are held as one node, so that equal courses are one too. That of a given tile is null.
  std::vector<Root> courses_;
  std::vector<TileKind> ends_;
  FlatMap<NineKinds, Course> known_;
  FlatMap<CourseBlock, bool> proved_;
  // By the ids of their nodes, and so made anew after a collection.
  FlatMap<std::uint64_t, TileKind> kind_index_;
  FlatMap<std::uint64_t, Course> course_index_;
  std::optional<std::uint64_t> indexed_at_;
};

}  // namespace hashlife::metacell

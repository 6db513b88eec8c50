#pragma once

// What the viewer remembers: the changes that can be undone and redone.

#include <deque>

#include "hashlife/editing.hpp"

namespace hashlife::cli {

struct Opened {
  std::uint64_t number;  ///< counts the patterns opened
  std::string name;
  std::vector<std::string> notes;
  std::string key;  ///< tells it from other patterns, even in another viewer
};

/// A pattern and all its later generations. Opening a pattern begins a line, and so does every edit.
struct Line {
  std::uint64_t number;
  std::shared_ptr<const Opened> opened;
  Pattern start;
  BigInt population;  ///< of the start
  bool is_edited = false;
  std::optional<Lifted> lifted;  ///< the cells that the edit moved or pasted, and what they cover
};

struct Change {
  static constexpr const char* kJump = "jump";

  std::string label;
  std::string gesture;  ///< changes in a row with the same gesture are undone as one
  std::optional<Rect> selection_before;
  std::optional<Rect> selection_after;
};

class Journal {
 public:
  enum Direction : std::uint8_t { kUndo, kRedo };

  /// The far side of a change.
  struct Step {
    std::shared_ptr<const Line> line;
    BigInt generation;
    std::optional<Pattern> held;  ///< only the nearest steps keep their cells; the rest are run again
    Change change;
  };

  /// Notes what was shown before a change. A jump never pushes an edit out of reach, either way.
  void record(const std::shared_ptr<const Line>& line, const Pattern& before, const Change& change);
  /// That of the last change, unless it has been undone.
  const std::string& gesture() const { return gesture_; }
  std::optional<Step> next(Direction direction) const;
  /// Takes the next step, from what was shown before it.
  void take(Direction direction, const std::shared_ptr<const Line>& line, const Pattern& before);
  /// Lets go of generations that can be run again, and of large files that were replaced by another without
  /// being edited. False if there were none.
  bool shed(const Opened& current);

 private:
  void push(Direction direction, Step step);

  std::array<std::deque<Step>, 2> steps_;  // the nearest is last
  std::string gesture_;
};

}  // namespace hashlife::cli

#pragma once

// What the viewer remembers: the changes that can be undone and redone, and the populations for the plot.

#include <deque>

#include "hashlife/series.hpp"

namespace hashlife::cli {

struct Opened {
  std::uint64_t number;  ///< counts the patterns opened
  std::string name;
  std::vector<std::string> notes;
};

/// A pattern and all its later generations. Opening a pattern begins a line, and so does every edit.
struct Line {
  std::uint64_t number;
  std::shared_ptr<const Opened> opened;
  Pattern start;
  BigInt population;  ///< of the start
  bool is_edited = false;
};

struct Change {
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

  /// Notes what was shown before a change.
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

/// Adds a sample in its place. Beyond a few hundred, the one that adds least to the plot is dropped.
void add_to_plot(std::vector<Sample>& samples, const Sample& sample);

}  // namespace hashlife::cli

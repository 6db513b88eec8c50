#pragma once

// A stepper is one way to advance a pattern. It steps and reports what that cost, and never chooses who
// steps: the driver (drive/driver.hpp) gives it a slice of a jump, and the pattern comes and goes as a tree.

#include "hashlife/rule.hpp"
#include "store/store.hpp"

namespace hashlife {

/// A pattern at a whole generation.
struct Moment {
  Root root;
  BigInt generation;
};

/// What a stepper has done since its last report.
struct Cost {
  double generations = 0;
  double under_way = 0;      ///< the generations of a leap that has not yet landed
  std::uint64_t nodes = 0;   ///< that Hashlife has stored; or the tiles that were at work when a slice ended
  std::uint64_t leaves = 0;  ///< that had never been seen before
};

/// A stepper's turn to work.
struct Turn {
  const Rule& rule;
  Moment from;
  BigInt most;             ///< the generations that are left
  double seconds = 1;      ///< how long the slice should take, for a stepper that can choose
  std::uint64_t beat = 1;  ///< the pattern's, for a stepper that can use it
  /// To be called every millisecond or so. False ends the turn at once; it may also throw.
  std::function<bool(const Cost&)> report;
};

class Stepper {
 public:
  virtual ~Stepper() = default;

  /// Whether it can advance this pattern at all, on the rule's grid.
  virtual bool suits(const Rule& rule, Node root) const = 0;
  /// Advances by one slice. If its turn is ended early, it may get nowhere.
  virtual Moment advance(const Turn& turn) = 0;
  /// Another stepper has taken over, so what was kept for the next slice can go.
  virtual void release() {}
};

}  // namespace hashlife

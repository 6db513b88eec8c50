#pragma once

// A stepper is one way to advance a pattern. The driver (drive/driver.hpp) gives each slice of a jump to one
// of them, and a pattern passes between them as a tree. Steppers live for one jump.

#include <functional>

#include "hashlife/rule.hpp"
#include "store/store.hpp"

namespace hashlife {

/// A pattern at a whole generation.
struct Moment {
  Root root;
  BigInt generation;
};

/// A stepper's turn to work.
struct Turn {
  const Rule& rule;
  Moment from;
  BigInt most;  ///< the generations that are left
  /// To be asked every millisecond or so. True if another stepper should take over; it may also throw.
  std::function<bool()> should_yield;
};

class Stepper {
 public:
  virtual ~Stepper() = default;

  /// Whether it can advance this pattern at all, on the rule's grid.
  virtual bool suits(const Rule& rule, Node root) const = 0;
  /// Whether it expects to do better just now than the steppers after it in the driver's list. It is asked
  /// before each slice and during it, so it may read the store but not change it.
  virtual bool wants(const Turn& turn) = 0;
  /// Advances by one slice, of its own choosing: a second's work or so. If it yields, it may get nowhere.
  virtual Moment advance(const Turn& turn) = 0;
};

}  // namespace hashlife

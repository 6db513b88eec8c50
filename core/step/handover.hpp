#pragma once

#include "base/stopwatch.hpp"
#include "step/stepper.hpp"
#include "store/collector.hpp"

namespace hashlife {

/// For a stepper that holds the pattern outside the store, and makes a tree of it after each slice.
class Handover {
 public:
  explicit Handover(Store& store) : store_(store) {}

  /// Long enough that moving the pattern is a small part of it.
  double slice_seconds(const Turn& turn) const { return std::max(turn.seconds, 16 * seconds_); }

  /// Runs something that moves the pattern, either way.
  template <class Move>
  auto timed(const Move& move) {
    const Stopwatch clock;
    auto result = move();
    seconds_ = clock.seconds();
    return result;
  }

  /// The tree that `build()` makes.
  template <class Build>
  Root take(const Build& build) {
    constexpr std::size_t kMostGarbage = std::size_t{16} << 20;
    const Budget& budget = store_.budget();
    // Each slice leaves a whole tree behind, and nothing else would collect them.
    if (garbage_ > kMostGarbage && garbage_ > budget.used() / 2) {
      collect(store_, 0);
      garbage_ = 0;
    }
    const std::size_t before = budget.used();
    const Node root = timed([&] { return retrying(store_, build); });
    garbage_ += budget.used() - std::min(before, budget.used());
    return store_.hold(root);
  }

 private:
  Store& store_;
  double seconds_ = 0;
  std::size_t garbage_ = 0;  // in bytes
};

}  // namespace hashlife

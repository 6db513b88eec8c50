#pragma once

#include <functional>

namespace hashlife {

/// Makes long work that takes no `Control` stoppable: reading, compiling a rule, measuring, listing and
/// moving. While one lives, such work on this thread asks `should_stop` now and then, and true ends it with
/// `Cancelled`. Only the innermost counts, so one with no function shields work that must finish.
class StopScope {
 public:
  explicit StopScope(std::function<bool()> should_stop = {});
  ~StopScope();
  StopScope(const StopScope&) = delete;
  StopScope& operator=(const StopScope&) = delete;

  /// Throws `Cancelled` if this thread's work should stop.
  static void check();
  /// The same, once in many calls: for inner loops.
  static void tick() {
    if (++ticks % 8192 == 0) check();
  }

 private:
  static inline thread_local unsigned ticks = 0;

  std::function<bool()> should_stop_;
  StopScope* outer_;
};

}  // namespace hashlife

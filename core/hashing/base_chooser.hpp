#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "kernel/kernel.hpp"

namespace hashlife {

/// Decides whether 64x64 squares are stepped whole or through the memo of 32x32 ones. The memo wins while
/// most 32x32 squares are found in it, as in circuitry, and loses in chaos. Only using it shows which is so:
/// it is tried for a window, and each time that it loses it is left alone for twice as long.
class BaseChooser {
 public:
  BaseChooser() = default;

  /// Works out how many 32x32 squares may be computed for each 64x64 one before the memo stops paying. The
  /// costs are rough nanoseconds, fitted to the speed suite; only their ratios matter.
  explicit BaseChooser(const Program& program) {
    constexpr double kNineLookups = 100;
    constexpr double kNewEntry = 70;
    const double rule_cost = 1;
    const double step_32 = 45 * (program.states > 2 ? 3 : rule_cost);
    break_even_ = (6 * step_32 + kNewEntry - kNineLookups) / (step_32 + kNewEntry);
    // A rule file's leaves are too small to be new, and its kernel's cost follows the activity, not the area.
    has_small_leaves_ = program.stepping == Program::Stepping::kCellByCell;
    if (has_small_leaves_) break_even_ = 1.25;
  }

  bool direct() const { return direct_left_ > 0; }

  void count_direct(std::size_t squares) { direct_left_ -= std::min<std::uint64_t>(squares, direct_left_); }

  void count_memoised(std::size_t squares, std::size_t computed_below, std::size_t new_leaves) {
    tried_ += squares;
    computed_below_ += computed_below;
    new_leaves_ += new_leaves;
    if (tried_ < kWindow) return;
    // Misses that yield only familiar leaves come from a memo that is still cold, not from chaos.
    const bool lost = static_cast<double>(computed_below_) > break_even_ * static_cast<double>(tried_) &&
                      (has_small_leaves_ || new_leaves_ > tried_ / 8);
    rest_ = lost ? std::clamp(2 * rest_, 4 * kWindow, 256 * kWindow) : 0;
    direct_left_ = rest_;
    tried_ = computed_below_ = new_leaves_ = 0;
  }

 private:
  static constexpr std::uint64_t kWindow = 8192;

  double break_even_ = 0;
  bool has_small_leaves_ = false;
  std::uint64_t tried_ = 0;
  std::uint64_t computed_below_ = 0;
  std::uint64_t new_leaves_ = 0;
  std::uint64_t rest_ = 0;
  std::uint64_t direct_left_ = 0;
};

}  // namespace hashlife

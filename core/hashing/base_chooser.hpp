#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

namespace hashlife {

/// Decides whether 64x64 squares are stepped whole or through the memo of 32x32 ones. The memo wins while
/// most 32x32 squares are found in it, as in circuitry, and loses in chaos; where the line lies depends on
/// the rule, the kernel and the processor. So both ways are timed, and the winner is used for a rest that
/// doubles while it keeps winning.
class BaseChooser {
 public:
  /// A rule file's leaves are so small that they are never new.
  explicit BaseChooser(bool has_small_leaves = false) : has_small_leaves_(has_small_leaves) {}

  bool direct() const { return direct_; }
  /// False if these squares are to be timed.
  bool rests(std::size_t squares) {
    if (rest_left_ <= 0) direct_ = direct_ && samples_ > 0;
    return std::exchange(rest_left_, rest_left_ - static_cast<std::int64_t>(squares)) > 0;
  }

  void record(std::size_t squares, double seconds, std::size_t new_leaves) {
    squares_ += squares;
    seconds_ += seconds;
    if (!direct_) familiarity_ += static_cast<std::int64_t>(squares - 8 * new_leaves);
    if (squares_ < (direct_ ? kSample / 8 : kSample)) return;
    costs_[samples_++] = std::exchange(seconds_, 0) / static_cast<double>(std::exchange(squares_, 0));
    // Misses that yield only familiar leaves come from a memo that is still cold, not from chaos.
    if (samples_ == kSamples && familiarity_ > 0 && !has_small_leaves_) return rest(false);
    direct_ = samples_ >= kSamples;
    if (samples_ < 2 * kSamples) return;
    // A low one of each, since the others may have paid for a table's growth, or lost the processor.
    std::sort(costs_.begin(), costs_.begin() + kSamples);
    std::sort(costs_.begin() + kSamples, costs_.end());
    const bool may_be_cold = has_small_leaves_ && rested_ < kColdSquares;
    rest(costs_[kSamples + 2] < (may_be_cold ? kColdMemo : kUpkeep) * costs_[2]);
  }

 private:
  static constexpr std::size_t kSample = 1024;  // squares
  static constexpr std::size_t kSamples = 8;
  // The memo's entries cost more later, as they are indexed anew and crowd out others.
  static constexpr double kUpkeep = 1.3;
  // Small leaves cannot show that the memo is only cold, so at first it gets the benefit of the doubt.
  static constexpr double kColdMemo = 0.6;
  static constexpr std::int64_t kColdSquares = 1 << 18;
  static constexpr std::int64_t kShortestRest = 4 * kSample * kSamples;

  void rest(bool direct) {
    rest_ = direct == was_direct_ ? std::clamp(2 * rest_, kShortestRest, (direct ? 64 : 2) * kShortestRest)
                                  : kShortestRest;
    rest_left_ = rest_;
    rested_ += rest_;
    was_direct_ = direct_ = direct;
    samples_ = 0;
    familiarity_ = 0;
  }

  bool has_small_leaves_;
  bool direct_ = false;
  bool was_direct_ = false;
  std::int64_t rest_ = 0;
  std::int64_t rest_left_ = 0;
  std::int64_t rested_ = 0;
  std::array<double, 2 * kSamples> costs_{};  // of a square: through the memo, and then whole
  std::size_t samples_ = 0;
  std::size_t squares_ = 0;
  double seconds_ = 0;
  std::int64_t familiarity_ = 0;
};

}  // namespace hashlife

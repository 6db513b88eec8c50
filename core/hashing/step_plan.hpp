#pragma once

// How far each square of one leap advances. A square of level L can advance by up to 2^(L-2) generations, its
// full step. To leap N generations it advances by the rest, N mod 2^(L-2). The nine squares within it then
// take a full step if the top bit of that rest is set, and none if it is clear, and the four squares take
// what remains.

#include <utility>

#include "hashlife/big_int.hpp"

namespace hashlife {

enum class Pace : std::uint8_t { kFull, kRest, kNone };
constexpr std::size_t kPaces = 3;

class StepPlan {
 public:
  /// Squares are measured in bits, so time is counted in ticks, in each of which a signal moves by at most a
  /// bit.
  explicit StepPlan(BigInt ticks) : digits_(std::move(ticks)), idle_bits_(digits_.trailing_zeros()) {}

  /// The least level whose squares can take the whole leap, even if the pattern grows at the speed of light.
  /// The result is the middle half of a square; the pattern starts in the middle quarter and grows by an
  /// eighth.
  std::size_t top_level(unsigned root_level) const {
    return std::max<std::size_t>(root_level + 2, (digits_ - 1).bit_length() + 3);
  }

  /// The paces of the nine and of the four.
  std::pair<Pace, Pace> halves(unsigned level, Pace pace) const {
    if (pace == Pace::kFull) return {pace, pace};
    return {digits_.bit(level - 3) ? Pace::kFull : Pace::kNone,
            level - 3 <= idle_bits_ ? Pace::kNone : Pace::kRest};
  }

  BigInt ticks(unsigned level, Pace pace) const {
    if (pace == Pace::kNone) return 0;
    const unsigned bits = level - 2;
    return pace == Pace::kFull ? BigInt::power_of_two(bits) : digits_ - ((digits_ >> bits) << bits);
  }

 private:
  BigInt digits_;
  std::size_t idle_bits_;
};

}  // namespace hashlife

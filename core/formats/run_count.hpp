#pragma once

#include "formats/reading.hpp"
#include "hashlife/error.hpp"

namespace hashlife {

/// The count before a letter in a run-length text, read a digit at a time.
class RunCount {
 public:
  bool pending() const { return digits_ > 0; }

  void add_digit(char digit) {
    if (++digits_ <= kQuickDigits) {
      quick_ = quick_ * 10 + (digit - '0');
      return;
    }
    if (digits_ > kMostDigits) throw InputError("a run count is too long for the depth limit");
    if (digits_ == kQuickDigits + 1) text_ = std::to_string(quick_);
    text_ += digit;
  }

  /// The count, or 1 if there was none. Golly reads a count of 0 as 1; other programs as nothing.
  BigInt take() {
    const std::size_t digits = std::exchange(digits_, 0);
    const std::int64_t quick = std::exchange(quick_, 0);
    if (digits == 0) return 1;
    BigInt count = digits <= kQuickDigits ? BigInt(quick) : read_integer(text_, "a run count");
    saw_zero_ = saw_zero_ || count.is_zero();
    return count.is_zero() ? 1 : count;
  }

  void note_zeros(Reading& in) const {
    if (saw_zero_) in.note("a run count of 0 is read as 1, as Golly reads it");
  }

 private:
  static constexpr std::size_t kQuickDigits = 18;
  static constexpr std::size_t kMostDigits = 2500;

  std::size_t digits_ = 0;
  std::int64_t quick_ = 0;
  std::string text_;
  bool saw_zero_ = false;
};

}  // namespace hashlife

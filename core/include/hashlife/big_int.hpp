#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace hashlife {

/// An integer of any size. Values that fit 64 bits are held inline, so they cost about as much as built-in
/// ones; larger values go to Boost.Multiprecision, which stays out of this header.
class BigInt {
 public:
  BigInt() = default;
  template <std::integral T>
  BigInt(T value) : small_(static_cast<std::int64_t>(value)) {
    if constexpr (std::unsigned_integral<T> && sizeof(T) == sizeof(std::int64_t)) {
      if (small_ < 0) *this = std::as_const(*this) + power_of_two(64);
    }
  }

  static BigInt power_of_two(std::size_t exponent) { return BigInt(1) << exponent; }
  /// Reads an optional sign and decimal digits, and nothing else.
  static std::optional<BigInt> from_decimal(std::string_view text);

  std::string to_string() const;
  std::optional<std::int64_t> to_int64() const { return large_ ? std::nullopt : std::optional(small_); }
  /// The value of a number known to fit 64 bits. Throws `InputError` if it does not.
  std::int64_t int64() const { return large_ ? refuse_narrowing() : small_; }
  /// The nearest double; infinite beyond its range.
  double to_double() const;
  /// The base-2 logarithm of the magnitude; finite for every non-zero value.
  double log2() const;

  bool is_zero() const { return !large_ && small_ == 0; }
  bool is_negative() const { return small_ < 0; }
  bool is_odd() const { return (low_bits() & 1U) != 0; }
  /// The lowest 64 bits, in two's complement.
  std::uint64_t low_bits() const { return large_ ? large_low_bits() : static_cast<std::uint64_t>(small_); }
  /// One bit, in two's complement.
  bool bit(std::size_t index) const;
  /// Bits in the magnitude: 0 for 0, 1 for 1, 3 for 4.
  std::size_t bit_length() const;
  /// The exponent of the largest power of two that divides a non-zero value.
  std::size_t trailing_zeros() const;
  BigInt abs() const { return is_negative() ? -*this : *this; }

  friend BigInt operator+(const BigInt& a, const BigInt& b) {
    std::int64_t sum = 0;
    if (both_small(a, b) && !__builtin_add_overflow(a.small_, b.small_, &sum)) return sum;
    return add(a, b);
  }
  friend BigInt operator-(const BigInt& a, const BigInt& b) {
    std::int64_t difference = 0;
    if (both_small(a, b) && !__builtin_sub_overflow(a.small_, b.small_, &difference)) return difference;
    return subtract(a, b);
  }
  friend BigInt operator*(const BigInt& a, const BigInt& b) {
    std::int64_t product = 0;
    if (both_small(a, b) && !__builtin_mul_overflow(a.small_, b.small_, &product)) return product;
    return multiply(a, b);
  }
  /// Division and `>>` round down, so a remainder has the sign of its divisor: -1 % 8 is 7.
  friend BigInt operator/(const BigInt& a, const BigInt& b) { return divide(a, b).first; }
  friend BigInt operator%(const BigInt& a, const BigInt& b) { return divide(a, b).second; }
  BigInt operator-() const { return BigInt() - *this; }
  BigInt operator<<(std::size_t bits) const;
  BigInt operator>>(std::size_t bits) const {
    return large_ ? large_shift_right(bits) : BigInt(small_ >> (bits < 63 ? bits : 63));
  }
  BigInt& operator+=(const BigInt& other) {
    std::int64_t sum = 0;
    if (!both_small(*this, other) || __builtin_add_overflow(small_, other.small_, &sum)) {
      return *this = add(*this, other);
    }
    small_ = sum;
    return *this;
  }
  BigInt& operator-=(const BigInt& other) { return *this = *this - other; }
  BigInt& operator*=(const BigInt& other) { return *this = *this * other; }

  friend bool operator==(const BigInt& a, const BigInt& b) {
    return both_small(a, b) ? a.small_ == b.small_ : compare(a, b) == 0;
  }
  friend std::strong_ordering operator<=>(const BigInt& a, const BigInt& b) {
    return both_small(a, b) ? a.small_ <=> b.small_ : compare(a, b) <=> 0;
  }

 private:
  struct Large;

  static bool both_small(const BigInt& a, const BigInt& b) { return !a.large_ && !b.large_; }
  static BigInt add(const BigInt& a, const BigInt& b);
  static BigInt subtract(const BigInt& a, const BigInt& b);
  static BigInt multiply(const BigInt& a, const BigInt& b);
  static std::pair<BigInt, BigInt> divide(const BigInt& a, const BigInt& b);
  static int compare(const BigInt& a, const BigInt& b);
  BigInt large_shift_right(std::size_t bits) const;
  std::uint64_t large_low_bits() const;
  [[noreturn]] std::int64_t refuse_narrowing() const;

  std::int64_t small_ = 0;  // the value, or just its sign when `large_` is set
  std::shared_ptr<const Large> large_;
};

std::ostream& operator<<(std::ostream& out, const BigInt& value);

BigInt gcd(BigInt a, BigInt b);

/// Reads a count as people write it: `1000000`, `1,000,000`, `1_000_000`, `1e6`, `2.5e9`, `10^12` or `2^40`.
/// Throws `InputError` for anything else, and for anything that is not a whole number.
BigInt parse_count(std::string_view text);

/// A count with an optional sign.
BigInt parse_integer(std::string_view text);

/// Reads a size in bytes: `512M`, `4G`, `4GiB`, `1.5G`. Units are powers of 1024.
std::size_t parse_size(std::string_view text);

/// `1234567` as `1,234,567`.
std::string with_commas(const BigInt& value);

/// A size for people, rounded up, in a form that `parse_size` reads: `48M`.
std::string size_text(std::uint64_t bytes);

}  // namespace hashlife

template <>
struct std::hash<hashlife::BigInt> {
  std::size_t operator()(const hashlife::BigInt& value) const { return value.low_bits(); }
};

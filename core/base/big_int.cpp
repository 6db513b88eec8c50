#include "hashlife/big_int.hpp"

#include <algorithm>
#include <bit>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <limits>
#include <ostream>

#include "hashlife/error.hpp"

namespace hashlife {
namespace {

using Wide =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;
using Int64 = std::numeric_limits<std::int64_t>;

std::uint64_t magnitude(std::int64_t value) {
  const auto bits = static_cast<std::uint64_t>(value);
  return value < 0 ? 0 - bits : bits;
}

}  // namespace

struct BigInt::Large {
  Wide value;

  static Wide of(const BigInt& number) { return number.large_ ? number.large_->value : Wide(number.small_); }

  static BigInt from(Wide wide) {
    if (wide >= Int64::min() && wide <= Int64::max()) return wide.convert_to<std::int64_t>();
    BigInt number = wide.sign();
    number.large_ = std::make_shared<const Large>(Large{std::move(wide)});
    return number;
  }
};

std::optional<BigInt> BigInt::from_decimal(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty()) return std::nullopt;
  BigInt value;
  for (; !text.empty(); text.remove_prefix(std::min<std::size_t>(18, text.size()))) {
    std::int64_t group = 0;
    std::int64_t scale = 1;
    for (const char digit : text.substr(0, 18)) {
      if (digit < '0' || digit > '9') return std::nullopt;
      group = group * 10 + (digit - '0');
      scale *= 10;
    }
    value = value * scale + group;
  }
  return negative ? -value : value;
}

std::string BigInt::to_string() const { return large_ ? large_->value.str() : std::to_string(small_); }

double BigInt::to_double() const {
  if (!large_) return static_cast<double>(small_);
  const std::size_t dropped = bit_length() - 62;
  return std::ldexp(static_cast<double>((*this >> dropped).small_), static_cast<int>(dropped));
}

double BigInt::log2() const {
  const std::size_t dropped = large_ ? bit_length() - 62 : 0;
  return std::log2(std::abs((*this >> dropped).to_double())) + static_cast<double>(dropped);
}

bool BigInt::bit(std::size_t index) const {
  if (large_ && !is_negative()) return boost::multiprecision::bit_test(large_->value, index);
  return (*this >> index).is_odd();
}

std::size_t BigInt::bit_length() const {
  if (!large_) return std::bit_width(magnitude(small_));
  return boost::multiprecision::msb(boost::multiprecision::abs(large_->value)) + 1;
}

std::size_t BigInt::trailing_zeros() const {
  if (!large_) return std::countr_zero(magnitude(small_));
  return boost::multiprecision::lsb(boost::multiprecision::abs(large_->value));
}

BigInt BigInt::operator<<(std::size_t bits) const {
  if (bits < 63) return *this * (std::int64_t{1} << bits);
  return is_negative() ? -(abs() << bits) : Large::from(Large::of(*this) << bits);
}

BigInt BigInt::large_shift_right(std::size_t bits) const {
  // Boost 1.74 shifts some negative values wrongly, so only non-negative ones reach it.
  if (is_negative()) return -((-*this - 1) >> bits) - 1;
  return Large::from(large_->value >> bits);
}

std::uint64_t BigInt::large_low_bits() const {
  const Wide low = boost::multiprecision::abs(large_->value) & std::numeric_limits<std::uint64_t>::max();
  const auto bits = low.convert_to<std::uint64_t>();
  return is_negative() ? 0 - bits : bits;
}

std::int64_t BigInt::refuse_narrowing() const { throw InputError(to_string() + " does not fit in 64 bits"); }

BigInt BigInt::add(const BigInt& a, const BigInt& b) { return Large::from(Large::of(a) + Large::of(b)); }

BigInt BigInt::subtract(const BigInt& a, const BigInt& b) { return Large::from(Large::of(a) - Large::of(b)); }

BigInt BigInt::multiply(const BigInt& a, const BigInt& b) { return Large::from(Large::of(a) * Large::of(b)); }

std::pair<BigInt, BigInt> BigInt::divide(const BigInt& a, const BigInt& b) {
  if (b.is_zero()) throw InputError("division by zero");
  const bool quick = both_small(a, b) && b.small_ != -1;
  const BigInt quotient = quick ? BigInt(a.small_ / b.small_) : Large::from(Large::of(a) / Large::of(b));
  const BigInt remainder = a - quotient * b;
  if (remainder.is_zero() || remainder.is_negative() == b.is_negative()) return {quotient, remainder};
  return {quotient - 1, remainder + b};
}

int BigInt::compare(const BigInt& a, const BigInt& b) {
  if (!a.large_) return b.is_negative() ? 1 : -1;
  if (!b.large_) return a.is_negative() ? -1 : 1;
  return a.large_->value.compare(b.large_->value);
}

std::ostream& operator<<(std::ostream& out, const BigInt& value) { return out << value.to_string(); }

BigInt gcd(BigInt a, BigInt b) {
  while (!b.is_zero()) a = std::exchange(b, a % b);
  return a.abs();
}

}  // namespace hashlife

// Counts and sizes as people write and read them.

#include <algorithm>

#include "base/text.hpp"
#include "hashlife/big_int.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

// Far beyond the depth limit, yet quick to compute, and short enough to be read back from a file.
constexpr std::size_t kMostBits = std::size_t{1} << 16;

// Digits, optionally grouped in threes by commas or by underscores.
std::optional<BigInt> grouped_digits(std::string_view text) {
  const auto groups = split(text, text.find(',') != std::string_view::npos ? ',' : '_');
  std::string digits;
  for (const std::string_view group : groups) {
    const bool well_sized =
        digits.empty() ? groups.size() == 1 || (group.size() <= 3 && group != "0") : group.size() == 3;
    if (!all_digits(group) || !well_sized) return std::nullopt;
    digits += group;
  }
  return BigInt::from_decimal(digits);
}

InputError too_large(std::string_view text) {
  return InputError("the number " + in_quotes(text) + " is too large");
}

BigInt power(BigInt base, BigInt exponent, std::string_view text) {
  if (base > 1 && exponent * (base.bit_length() - 1) > kMostBits) throw too_large(text);
  BigInt result = 1;
  for (; !exponent.is_zero(); exponent = exponent >> 1) {
    if (exponent.is_odd()) result *= base;
    if (exponent > 1) base *= base;
  }
  return result;
}

struct Fraction {
  BigInt numerator;
  BigInt denominator;
};

std::optional<Fraction> decimal_fraction(std::string_view text) {
  const auto parts = split(text, '.');
  if (parts.size() > 2 || !std::ranges::all_of(parts, all_digits)) return std::nullopt;
  const std::string_view decimals = parts.size() == 2 ? parts[1] : "";
  const auto digits = BigInt::from_decimal(std::string(parts[0]).append(decimals));
  return Fraction{digits.value_or(0), power(10, decimals.size(), text)};
}

std::optional<BigInt> spelled_count(std::string_view text) {
  const std::size_t mark = text.find_first_of("^eE");
  if (mark == std::string_view::npos) return grouped_digits(text);
  std::string_view exponent_text = text.substr(mark + 1);
  if (text[mark] != '^' && exponent_text.starts_with('+')) exponent_text.remove_prefix(1);
  const auto exponent = grouped_digits(exponent_text);
  if (!exponent) return std::nullopt;
  if (text[mark] == '^') {
    const auto base = grouped_digits(text.substr(0, mark));
    return base ? std::optional(power(*base, *exponent, text)) : std::nullopt;
  }
  const auto mantissa = decimal_fraction(text.substr(0, mark));
  if (!mantissa) return std::nullopt;
  const BigInt scaled = mantissa->numerator * power(10, *exponent, text);
  if (!(scaled % mantissa->denominator).is_zero()) return std::nullopt;
  return scaled / mantissa->denominator;
}

std::optional<BigInt> count(std::string_view text) {
  std::optional<BigInt> value = spelled_count(text);
  if (value && value->bit_length() > kMostBits) throw too_large(text);
  return value;
}

}  // namespace

BigInt parse_count(std::string_view text) {
  if (const auto value = count(text)) return *value;
  throw InputError(in_quotes(text) +
                   " is not a count: write a whole number, 0 or more, like 1000, 1,000,000, 2.5e9 or 2^40");
}

BigInt parse_integer(std::string_view text) {
  const bool negative = text.starts_with('-');
  const auto value = count(text.substr(negative || text.starts_with('+') ? 1 : 0));
  if (!value) throw InputError(in_quotes(text) + " is not a whole number, like -20, 1000, 2.5e9 or 2^40");
  return negative ? -*value : *value;
}

std::size_t parse_size(std::string_view text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto amount = decimal_fraction(text.substr(0, digits));
  const std::string unit = lower_case(trimmed(text.substr(digits)));
  const std::size_t rank = unit.empty() ? 0 : std::string_view("bkmgt").find(unit[0]);
  const std::string suffix = unit.empty() ? "" : unit.substr(1);
  const bool known =
      rank != std::string_view::npos && (suffix.empty() || (rank > 0 && (suffix == "b" || suffix == "ib")));
  if (amount && known) {
    const auto bytes = ((amount->numerator << (10 * rank)) / amount->denominator).to_int64();
    if (bytes && *bytes > 0) return static_cast<std::size_t>(std::min<std::uint64_t>(*bytes, SIZE_MAX));
  }
  throw InputError(in_quotes(text) + " is not a size: write one like 512M, 4G or 4GiB");
}

std::string with_commas(const BigInt& value) {
  const std::string digits = value.abs().to_string();
  std::string text = value.is_negative() ? "-" : "";
  for (std::size_t i = 0; i < digits.size(); ++i) {
    if (i > 0 && (digits.size() - i) % 3 == 0) text += ',';
    text += digits[i];
  }
  return text;
}

std::string size_text(std::uint64_t bytes) {
  const auto units = [&](unsigned shift) { return std::to_string(((bytes - 1) >> shift) + 1); };
  if (bytes == 0) return "0K";
  if (bytes < (std::size_t{2} << 20)) return units(10) + "K";
  return bytes < (std::uint64_t{16} << 30) ? units(20) + "M" : units(30) + "G";
}

}  // namespace hashlife

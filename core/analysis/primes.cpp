#include "analysis/primes.hpp"

#include <set>

#include "hashlife/error.hpp"

namespace hashlife {
namespace {

// Miller and Rabin's test is exact up to 3 x 10^24 with these bases. `odd` is larger than all of them.
bool is_prime(const BigInt& odd) {
  const BigInt minus_one = odd - 1;
  const std::size_t twos = minus_one.trailing_zeros();
  for (const int base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41}) {
    BigInt power = 1;
    for (std::size_t bit = minus_one.bit_length(); bit-- > twos;)
      power = power * power * (minus_one.bit(bit) ? base : 1) % odd;
    if (power == 1) continue;
    for (std::size_t i = 1; i < twos && power != minus_one; ++i) power = power * power % odd;
    if (power != minus_one) return false;
  }
  return true;
}

// Pollard's rho.
BigInt proper_factor(const BigInt& composite, const Control& control) {
  for (int offset = 1;; ++offset) {
    const auto next = [&](const BigInt& x) { return (x * x + offset) % composite; };
    BigInt factor = 1;
    for (BigInt slow = 2, fast = 2; factor == 1; factor = gcd(slow - fast, composite)) {
      control.check();
      slow = next(slow);
      fast = next(next(fast));
    }
    if (factor != composite) return factor;
  }
}

}  // namespace

std::vector<BigInt> prime_factors(BigInt number, const Control& control) {
  std::set<BigInt> primes;
  for (int divisor = 2; divisor < 65536 && number > 1; ++divisor) {
    for (; (number % divisor).is_zero(); number = number / divisor) primes.insert(divisor);
  }
  if (number > parse_count("1e24"))
    throw InputError("cannot prove the period least: it has a factor too large to split");
  for (std::vector<BigInt> left{number}; !left.empty();) {
    const BigInt part = left.back();
    left.pop_back();
    if (part == 1) continue;
    if (is_prime(part)) {
      primes.insert(part);
    } else {
      const BigInt factor = proper_factor(part, control);
      left.insert(left.end(), {factor, part / factor});
    }
  }
  return {primes.begin(), primes.end()};
}

}  // namespace hashlife

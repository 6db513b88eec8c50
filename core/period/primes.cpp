#include "period/primes.hpp"

#include <set>

#include <boost/multiprecision/cpp_int.hpp>
#include <boost/multiprecision/miller_rabin.hpp>
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

// A composite passes with a chance below 4^-64.
bool is_prime(const BigInt& number) {
  return boost::multiprecision::miller_rabin_test(boost::multiprecision::cpp_int(number.to_string()), 64);
}

// Pollard's rho.
BigInt proper_factor(const BigInt& composite, const Budget& budget) {
  for (int offset = 1;; ++offset) {
    const auto next = [&](const BigInt& x) { return (x * x + offset) % composite; };
    BigInt factor = 1;
    for (BigInt slow = 2, fast = 2; factor == 1; factor = gcd(slow - fast, composite)) {
      budget.check();
      slow = next(slow);
      fast = next(next(fast));
    }
    if (factor != composite) return factor;
  }
}

}  // namespace

std::vector<BigInt> prime_factors(BigInt number, const Budget& budget) {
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
      const BigInt factor = proper_factor(part, budget);
      left.insert(left.end(), {factor, part / factor});
    }
  }
  return {primes.begin(), primes.end()};
}

}  // namespace hashlife

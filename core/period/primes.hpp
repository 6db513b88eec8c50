#pragma once

#include "base/budget.hpp"
#include "hashlife/big_int.hpp"

namespace hashlife {

/// The distinct prime factors of a positive number. Throws `InputError` if what is left after the factors
/// below 65,536 passes 10^24, which could take too long to split.
std::vector<BigInt> prime_factors(BigInt number, const Budget& budget);

}  // namespace hashlife

#pragma once

#include <vector>

#include "hashlife/pattern.hpp"

namespace hashlife {

/// The distinct prime factors of a positive number. Throws `InputError` if what is left after the factors
/// below 65,536 passes 10^24, beyond which primality is not certain here.
std::vector<BigInt> prime_factors(BigInt number, const Control& control);

}  // namespace hashlife

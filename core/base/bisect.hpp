#pragma once

#include "hashlife/big_int.hpp"

namespace hashlife {

/// The least value from `low` to `high` for which `holds`, given that it holds at `high` and from there down
/// to it.
template <class Predicate>
BigInt least_such_that(BigInt low, BigInt high, const Predicate& holds) {
  if (low < high && holds(low)) return low;  // the usual case, at the cost of one try
  while (low + 1 < high) {
    const BigInt middle = (low + high) >> 1;
    (holds(middle) ? high : low) = middle;
  }
  return high;
}

}  // namespace hashlife

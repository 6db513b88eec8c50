#pragma once

#include "hashlife/pattern.hpp"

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

/// For jumps that go back over old ground: they can be stopped, but are no progress.
inline Control quietly(const Control& control) { return {control.should_stop, {}}; }

}  // namespace hashlife

#pragma once

// A patch is the 8x8 bits round the first bit of a run. The distinct patches of a pattern do not depend on
// where it is, nor on how long a regular stream in it has grown, and the rare ones show how its parts move.

#include "store/store.hpp"

namespace hashlife {

/// Counts and sums are modulo 2^64.
struct PatchTally {
  std::uint64_t count = 0;
  std::uint64_t x = 0;  ///< the sum over the places at which it occurs
  std::uint64_t y = 0;
};

struct Patch {
  std::uint64_t bits = 0;
  PatchTally tally;
};

/// Each distinct patch once. The cost follows the size of the tree, and is added to `work`.
Vector<Patch> patches_of(Store& store, Node root, std::uint64_t& work);

}  // namespace hashlife

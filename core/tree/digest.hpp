#pragma once

// The digest is the sum of a^x b^y over the live cells, modulo each of two primes. It can be summed over any
// division of the cells, so it does not depend on the tree, and moving a pattern only multiplies it by a
// known factor. Its constants are part of the interface (docs/formats.md) and never change.

#include "hashlife/geometry.hpp"
#include "tree/coding.hpp"
#include "tree/outline.hpp"

namespace hashlife {

struct Digest {
  std::array<std::uint64_t, 2> sums{};

  /// The digest of the same cells, moved.
  Digest moved(const Point& by) const;
  /// 32 hexadecimal digits.
  std::string text() const;
};

/// A cell counts as many times as its state says.
Digest digest(const Outline& tree, Coding coding = {});

}  // namespace hashlife

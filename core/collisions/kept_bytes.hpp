#pragma once

#include "hashlife/findings.hpp"

namespace hashlife::collisions {

/// With its share of the map, of the list of results, and of the heap's own records.
inline std::size_t kept_bytes(const Finding& finding) {
  return sizeof finding + 160 + finding.name.capacity() + finding.rle.capacity() +
         finding.objects.capacity() + finding.fingerprints.capacity();
}

}  // namespace hashlife::collisions

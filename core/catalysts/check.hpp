#pragma once

#include "catalysts/problem.hpp"

namespace hashlife::catalysts {

/// What the search believes of some catalysts.
struct Claim {
  std::span<const Placement> placed;
  int recovered;                                      ///< the first generation of their first rest
  std::optional<std::pair<Placement, int>> sighting;  ///< of the wanted pattern, with its generation
};

/// Runs the whole pattern from the start, on tiles and lists of cells, and holds it to the definition. It
/// shares none of the search's reasoning. None if the claim is false. The finding is given its RLE.
std::optional<Catalysis> checked(const Claim& claim, Finding finding, const Problem& problem, Shapes& shapes);

}  // namespace hashlife::catalysts

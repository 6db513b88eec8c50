#pragma once

// The rows that Catagolue has for a soup that grows.
//
// If its population rises along a line, the soup is taken apart at generation 4,096, 8,192 and so on, until
// each part is periodic or has a `yl` code, and the parts run alone add up to the whole. Any other growth
// gets one `zz` code: that of the smallest part that grows when left alone, or else that of the whole soup.
// What an engine has put out is not counted as ash. A soup whose bounds grow while its population does not is
// `PATHOLOGICAL`.

#include "hashlife/universe.hpp"
#include "objects/settler.hpp"

namespace hashlife {

/// What was seen of a soup while it ran.
struct SoupHistory {
  struct Seen {
    double time;
    double population;
  };

  Spots start;
  std::vector<Seen> populations;  ///< in order of time
  /// The soup at the limit on lifespan; none if it had grown too large by then.
  std::optional<Pattern> end;
  bool is_steady = false;  ///< its population has long kept within narrow bounds
};

/// The `zz` codes of small shapes that were met before, or that they have none.
using GrowthFits = std::map<Spots, std::optional<std::string>>;

/// The places in `Shapes::apgcodes` of its growth and of its other objects; none if it was not seen to grow.
/// `settler` is used up.
std::vector<std::uint32_t> growth_rows(const SoupHistory& history, const Universe& universe, Settler& settler,
                                       GrowthFits& fits);

/// No soup of Life comes near this without growing for ever.
constexpr std::uint64_t kExplodedPopulation = 10'000;

}  // namespace hashlife

#pragma once

// An index holds, for each small generation of a pattern, four letters that do not depend on its place or
// orientation. They only say which patterns are worth running again, so they can be short.

#include "collisions/small_patterns.hpp"

namespace hashlife::collisions {

/// Part of the saved format: it may not change within a version.
std::string fingerprint(const Spots& cells, const std::vector<Symmetry>& symmetries);
bool has_fingerprint(std::string_view fingerprints, std::string_view wanted);

/// Follows a pattern through the generations that an index knows.
class SmallPhases {
 public:
  explicit SmallPhases(SmallWorld& bench)
      : budget_(bench.budget()), tiles_(*bench.program(), bench.budget(), Tiles::Record::kTallies) {}

  /// Calls `visit(generation, cells)` for each until it returns false, or the pattern is seen to repeat.
  void follow(const Spots& start, const std::function<bool(std::uint64_t, const Spots&)>& visit);

 private:
  const Budget& budget_;
  Tiles tiles_;
};

}  // namespace hashlife::collisions

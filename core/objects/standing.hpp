// The periodic groups of a pattern as it stands, though they may be about to collide.
//
// The pattern is clustered ever more coarsely: by distance, and then by longer and longer watches. A cluster
// that is periodic replaces the groups inside it, since they may have needed each other. One that is not
// leaves them as they are, and is searched for ships (see untangle.hpp). Nothing is proved of how the groups
// act on each other.
#pragma once

#include "objects/settler.hpp"

namespace hashlife {

/// Long enough for a Cordership to grow its sparks again.
constexpr std::size_t kStandingWatch = 1024;

/// Cells that are in no group are left out. The shapes last until the settler starts again.
std::vector<Group<std::int64_t>> standing_groups(Settler& settler, const Spots& cells,
                                                 std::size_t longest_watch = kStandingWatch);

/// Its cells at time 0.
inline Spots cells_of(const Group<std::int64_t>& group) {
  return moved(group.shape->phases[0], spot_at(group.x, group.y));
}

}  // namespace hashlife

#pragma once

// Finds the lattice of a machine that is built of tiles, from its cells alone. All of this is guesswork: a
// wrong lattice fails its proofs (see courses.hpp), and costs only time.
//
// The side is the least distance at which a leaf often has an equal. The period is that of a common tile
// among copies of itself. The offset is found in cuts.hpp.

#include "hashing/leap.hpp"
#include "step/stepper.hpp"

namespace hashlife::metacell {

struct Lattice {
  unsigned level = 0;  ///< of a tile
  Point offset;        ///< of the tiles from the tree's own squares
  std::uint64_t period = 0;
  std::uint64_t start = 0;  ///< a generation at which a period starts
};

/// A pattern looks like a machine of so many tiles of this level.
struct Sighting {
  unsigned level;
  double tiles;
};

/// It takes about a millisecond, however large the pattern.
std::optional<Sighting> sight_tiles(const Store& store, Node root, const Program& program);

// These run the engine, in the rule that it has. They throw `Sharing::Stopped` if `should_stop` says so.

/// The period that a plane filled with this tile falls into, up to 2^24; none if that takes over `most_work`
/// squares. The tile is a node of `least_tile_level` or more.
std::optional<std::uint64_t> field_period(Hashlife& engine, Root tile, std::uint64_t most_work,
                                          const std::function<bool()>& should_stop);
/// Machines are usually built at the start of a period, so the first `attempt`, 0, counts from generation 0.
/// The next ones start elsewhere, since a start at which signals are crossing the cuts will not do, or take
/// larger tiles.
std::optional<Lattice> find_lattice(Hashlife& engine, const Moment& pattern, unsigned attempt,
                                    const std::function<bool()>& should_stop);

/// Four tiles must be able to take a step of two generations.
inline unsigned least_tile_level(const Program& program) { return std::max(5U, program.tick_shift + 3); }

}  // namespace hashlife::metacell

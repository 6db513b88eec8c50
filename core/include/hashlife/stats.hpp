#pragma once

#include <cstddef>
#include "hashlife/counts.hpp"

namespace hashlife {

/// What the engine has done with squares of side 2^level.
struct LevelStats {
  unsigned level = 0;
  std::uint64_t nodes = 0;      ///< held now
  std::uint64_t lookups = 0;    ///< results asked for, empty squares included
  std::uint64_t computed = 0;   ///< results that the memo did not have
  std::uint64_t batches = 0;    ///< `computed / batches` is the mean batch width
  std::uint64_t collected = 0;  ///< entries dropped, as stale or to stay under the memory cap

  static const Fields<LevelStats>& fields();
};

/// What an OpenCL device has done. Its squares and tiles are in the other counts too.
struct DeviceStats {
  std::string name;  ///< empty if none has been started
  std::uint64_t squares = 0;
  std::uint64_t tile_steps = 0;  ///< of 16x16 bits
  std::uint64_t launches = 0;
  std::uint64_t waits = 0;  ///< by the host, for the device
  std::uint64_t collections = 0;
  std::size_t peak_memory = 0;

  static const Fields<DeviceStats>& fields();
};

struct Stats {
  std::vector<LevelStats> levels;  ///< from the leaves up
  std::string kernel;
  unsigned threads = 1;
  std::uint64_t collections = 0;
  std::uint64_t direct_squares = 0;  ///< 64x64 squares that the kernel stepped whole
  std::size_t memory = 0;            ///< bytes in tables now
  std::size_t peak_memory = 0;
  std::size_t memory_limit = 0;
  std::uint64_t stream_leaps = 0;  ///< slices of jumps that the stream engine took on
  std::uint64_t tile_steps = 0;    ///< tiles of 24x24 cells that the tile engine stepped
  std::uint64_t beat = 1;          ///< the odd part of the one that Hashlife is on
  /// While the run is thrashing, an estimate of the cap that would cure it; otherwise 0.
  std::size_t memory_wanted = 0;
  DeviceStats device;
  /// In the parts of collecting and of growing tables that only one thread can do.
  double serial_seconds = 0;
  std::uint64_t metacell_leaps = 0;     ///< slices of jumps that the metacell engine proved
  std::uint64_t metacell_failures = 0;  ///< times that it gave a lattice up
  /// Of the lattice that it has now, in cells and generations; 0 if it has none.
  std::uint64_t metacell_side = 0;
  std::uint64_t metacell_period = 0;

  static const Fields<Stats>& fields();
};

}  // namespace hashlife

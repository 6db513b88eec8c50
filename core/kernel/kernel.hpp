#pragma once

#include <cstddef>
#include <string_view>

#include "base/cells.hpp"
#include "kernel/program.hpp"

namespace hashlife {

/// What a kernel is to do: `generations` steps, the first from an odd generation if `odd` is set.
struct Steps {
  const Program* program;
  unsigned generations;
  bool odd = false;

  const BitStep& at(unsigned generation) const { return *program->steps[(generation + (odd ? 1 : 0)) % 2]; }
};

/// Columns of rows of cells, a bit to a cell with west in the low bit. A step replaces each row by the next
/// generation of the row below it, so a column loses two rows each time. Nothing guards the ends of a row:
/// what leaks in from them moves one cell a generation, and callers keep only what it cannot reach.
struct Columns {
  /// A step works on whole vectors, so it may write up to a multiple of this, and read two rows further.
  static constexpr std::size_t kWidestVector = 64;

  std::byte* first;
  std::size_t count;
  std::size_t stride;  ///< in bytes, as are the rest: from one column to the next
  std::size_t length;  ///< of the rows that are wanted
  std::size_t pitch;   ///< from one row to the next
};

/// One bit of the states of 24x24 cells.
struct alignas(32) TileRows {
  static constexpr int kSide = 24;
  static constexpr int kRim =
      4;  ///< what a 32x32 square has round a tile, and so the most generations in a step

  std::array<std::uint32_t, kSide> rows;

  bool empty() const { return *this == TileRows{}; }
  /// A bit for each row that holds a cell.
  std::uint32_t used_rows() const {
    std::array<std::uint8_t, kSide> flags{};
    for (int y = 0; y < kSide; ++y) flags[y] = rows[y] != 0 ? 1 : 0;
    std::uint32_t bits = 0;
    for (const std::uint64_t eight : std::bit_cast<std::array<std::uint64_t, 3>>(flags))
      bits = bits >> 8 | static_cast<std::uint32_t>(eight * 0x0102040810204080 >> 56) << 16;
    return bits;
  }
  friend bool operator==(const TileRows& a, const TileRows& b) { return difference(a, b) == 0; }
};

/// The cells of a tile after each generation of a step.
struct TileTally {
  std::array<std::uint32_t, TileRows::kRim> population;
  std::array<std::uint32_t, TileRows::kRim> columns;  ///< a bit for each that holds a cell
  std::array<std::uint32_t, TileRows::kRim> rows;
};

/// Tiles to be computed (see tiles/tiles.hpp). All arrays but `ids` and `changes` are indexed by tile.
struct TileBatch {
  static constexpr std::size_t kMost = 16;

  const Id* ids;
  std::size_t count;
  bool forward;          ///< whether the new tiles lie south-east of the old, rather than north-west
  const Quad* sources;   ///< the old tile itself, and those beside, above or below, and diagonal to it
  const TileRows* from;  ///< a tile's planes follow each other
  TileRows* to;
  std::uint8_t* changes;  ///< gets a bit for each of `sources` that reads a cell that has changed
  // Each of these may be null.
  std::uint16_t* populations;
  TileTally* tallies;
  TileRows* ever_alive;  ///< gains every cell that is alive during the step, its start included
};

/// The cell-level work, compiled for one instruction set: bits in, bits out.
struct Kernel {
  std::string_view name;

  /// Advances each of `count` 32x32 squares of `leaves` by up to 8 generations, giving its centre. Sides
  /// count bits, so a rule whose cells are wider has fewer generations.
  void (*advance_32)(Steps steps, const Leaf* leaves, const Quad* squares, std::size_t count, Leaf* centres);
  /// Advances 64x64 squares by up to 16 generations. Each is given as four quadrants, and so is its centre.
  void (*advance_64)(Steps steps, const Leaf* leaves, const Quad* quadrants, std::size_t count,
                     Leaf* centres);
  void (*step_tiles)(Steps steps, const TileBatch& batch);
  /// One generation of a two-state rule.
  void (*step_columns)(const BitStep& step, const Columns& columns);
  unsigned code_bytes;  ///< the width of its vectors, if `MachineCode` can stand in for it
  bool has_lookup;
  /// One generation of a wide rule (see wide_step.hpp).
  void (*step_wide)(const WideStep& step, WideWindow& window) = nullptr;
};

/// The kernels that this processor can run, fastest first.
const std::vector<Kernel>& kernels();

/// The named kernel, or the fastest for an empty name or `auto`. Throws `InputError` if it cannot run here.
const Kernel& find_kernel(std::string_view name);

}  // namespace hashlife

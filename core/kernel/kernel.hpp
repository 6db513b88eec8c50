#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/cells.hpp"
#include "rule/state_program.hpp"

namespace hashlife {

/// What a kernel is to do: `generations` steps, the first from an odd generation if `odd` is set.
struct Steps {
  const Circuits* circuits;
  unsigned generations;
  bool odd;
  /// Set for a many-state rule. Sides and `generations` then count bits, of which a cell is 2 or 4 wide.
  const StateProgram* states = nullptr;
};

/// The cell-level work, compiled for one instruction set: bits in, bits out.
struct Kernel {
  /// `step_strips` works on this many strips at a time.
  static constexpr std::size_t kWidestVector = 8;

  std::string_view name;
  std::size_t lanes;  ///< squares stepped at once

  /// Advances each of `count` 32x32 squares of `leaves` by up to 8 generations, giving its centre.
  void (*advance_32)(Steps steps, const Leaf* leaves, const Quad* squares, std::size_t count, Leaf* centres);

  /// Advances 64x64 squares by up to 16 generations. Each is given as four quadrants, and so is its centre.
  void (*advance_64)(Steps steps, const Leaf* leaves, const Quad* quadrants, std::size_t count,
                     Leaf* centres);

  /// One generation of independent strips, each one word wide. Both arrays have `strips` words to a row, a
  /// multiple of `kWidestVector`. Row r of `to` is computed from rows r to r+2 of `from`, for r below `rows`.
  /// The first and last bit of each word come out wrong, having no neighbour on one side.
  void (*step_strips)(const Circuit& circuit, const std::uint64_t* from, std::uint64_t* to, std::size_t rows,
                      std::size_t strips);
};

/// The kernels that this processor can run, fastest first.
const std::vector<Kernel>& kernels();

/// The named kernel, or the fastest for an empty name or `auto`. Throws `InputError` if it cannot run here.
const Kernel& find_kernel(std::string_view name);

}  // namespace hashlife

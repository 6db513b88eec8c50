#pragma once

// A machine of metacells, run with slow light. Hashlife allows for signals that cross a cell in a generation.
// Those of such a machine take a whole period to cross a tile, which for the OTCA metapixel is 17 times as
// long, and Hashlife also sees each tile in dozens of phases. Here the machine is an automaton of its own,
// with a tile for a cell and a period for a generation, whose rule is learnt and proved as it goes.
//
//     lattice.hpp         finds the tiles and the period
//     courses.hpp         what each tile does in a period, and the proof of that
//     slow_recursion.hpp  Hashlife above the tiles
//     lesson.hpp          learning what has not been met before
//
// Its trees are in an annex of the store, since the same squares mean something else there.

#include "metacell/slow_recursion.hpp"

namespace hashlife::metacell {

class Machine {
 public:
  /// The engine must be on the same rule and beat whenever this is used.
  Machine(Hashlife& engine, Lattice found);

  /// The tree of a pattern's tiles, and back.
  Root tiles_of(const Root& cells);
  Root cells_of(const Root& tiles);
  /// The tiles so many periods later, all proved. Throws `Unproved`, after which the machine is of no more
  /// use, or `Sharing::Stopped`.
  Root leap(const Root& tiles, const BigInt& periods, const std::function<bool()>& should_stop);

  const Hashlife& slow_engine() const { return slow_; }

  const Lattice lattice;

 private:
  void prove_noted(const std::function<bool()>& should_stop);

  Store& store_;
  Store annex_;
  Hashlife slow_;
  Courses courses_;
  std::vector<SlowNotes> notes_;
};

}  // namespace hashlife::metacell

#pragma once

// All that the recursion does to squares, as operations on a batch of them.
//
//     a b c      A square holds nine overlapping squares of half its side. Their results tile its middle, and
//     d e f      regroup into four squares (abde, bcef, degh, efhi), whose results are the quadrants of
//     g h i      its own. The corners a, c, g and i are its children, which need no look-up.

#include "kernel/kernel.hpp"
#include "store/table.hpp"

namespace hashlife {

/// Squares of one table.
struct Squares {
  SquareTable& table;
  const Id* ids;
  std::size_t count;

  const Quad& key(std::size_t i) const { return table[ids[i]].key; }
  Squares part(std::size_t first, std::size_t size) const { return {table, ids + first, size}; }
};

/// Where an operation puts the smaller squares that it finds. It adds those that are new to `table`, and it
/// claims and lists those that have no result, each once.
struct Finds {
  SquareTable& table;
  Id* ids;
  Id* claimed;
  std::uint8_t clock;  ///< for `Table::touch`; 0 if their use need not be noted
};

class Operations {
 public:
  virtual ~Operations() = default;

  /// These three return the number of claims. `nodes` is always the table of the squares' children.
  virtual std::size_t find(const Quad& key, const Finds& one) = 0;
  virtual std::size_t split(const Squares& squares, const SquareTable& nodes, const Finds& nine) = 0;
  /// `nine` are what `split` found, all solved.
  virtual std::size_t regroup(const Squares& nine, const Finds& four) = 0;

  /// The rest give each of `squares` its result: from those of the four; as its centre stands; or by the
  /// kernel.
  virtual void join(const Squares& squares, const Squares& four, SquareTable& nodes) = 0;
  virtual void centre(const Squares& squares, SquareTable& nodes) = 0;
  virtual void step_32(const Squares& squares, Steps steps, LeafTable& leaves) = 0;
  virtual void step_64(const Squares& squares, Steps steps, SquareTable& nodes, LeafTable& leaves) = 0;
};

}  // namespace hashlife

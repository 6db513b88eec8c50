#pragma once

// The stream engine, after Adam P. Goucher's StreamLife. Streams that pass each other make every offset
// between them a new square. So the pattern is held as two layers, with the ships that go one way along an
// axis in the second, and wherever the layers cannot meet (see stream/motion.hpp) each takes ordinary steps
// alone.
//
// A pair of layers is kept as a square of the level above, with the layers as its first two children. Pairs
// and their results are therefore entries like any other, in the same tables, batches and collections.
//
// Small pairs are not worth keeping apart (see merge_chooser.hpp). They are merged and stepped as usual,
// except for their last eight generations, at the end of which the ships are sorted into layers afresh. A
// leap starts with all cells in the first layer and ends by merging the two, so nothing outside sees them. A
// pair can therefore have several right results, which have the same cells.

#include "hashing/recursion.hpp"

namespace hashlife {

/// For a leap by a whole number of the steps of `kLeastMergedLevel`. The rule must have two states and a
/// steady background.
class LayeredRecursion final : public Recursion {
 public:
  using Recursion::Recursion;

 private:
  Id solve_top(Node top) override;
  void compute(unsigned level, Job job, const Squares& squares) override;

  template <class Fill>
  void solve_blocks(unsigned level, Job job, Half& half, std::size_t count, std::size_t each,
                    const Fill& fill) {
    solve_half(level, job, half, count * each, [&](const Finds& finds) __attribute__((noinline)) {
      return operations_.find_all(finds, count, each, fill);
    });
  }

  void compute_pairs(unsigned level, Pace pace, const Squares& squares);
  void step_layers_alone(unsigned level, Pace pace, const Squares& squares);
  void recurse_on_pairs(unsigned level, Pace pace, const Squares& squares);
  void step_merged(unsigned level, const Squares& squares);
  template <class Result>
  void finish_pairs(unsigned level, Pace pace, const Squares& squares, const Result& result_of_nine);
  void sort_ships(const Squares& squares);
  template <class Pair>
  void merge(unsigned level, Half& half, std::size_t count, std::size_t per_square, const Pair& pair);
  static Id union_of(const Quad& pair, const Half& merged, std::size_t i);
  void compute_merges(unsigned level, const Squares& squares);
  void compute_motions(unsigned level, const Squares& squares);
  void combine_motions(unsigned level, const Squares& squares, std::size_t count);
  void find_motions(const Squares& squares);
};

}  // namespace hashlife

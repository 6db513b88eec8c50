#pragma once

// Population and bounds at each of the next 16 generations, from the tree, for patterns that repeat
// themselves in space. The cost follows the number of new squares, not the size of the pattern.
//
// A window of 2x2 nodes (tree/windows.hpp) decides, for 16 generations, a region as large as one node that
// starts 16 cells in from its corner. That region is tiled by those of four windows of the level below. So a
// window's survey is the sum of four smaller ones, and is remembered. The smallest are run by the kernel.

#include "tiles/survey.hpp"
#include "tree/windows.hpp"

namespace hashlife {

class TreeSurvey {
 public:
  static constexpr unsigned kGenerations = 16;
  static constexpr unsigned kHighestRoot = 58;  ///< so that places fit in a word
  using Extents = std::array<Extent, kGenerations>;

  /// The rule must have two states, a range of 1, and a background that does not flip.
  TreeSurvey(Store& store, const Program& program) : store_(store), program_(program) {}

  /// The population must stay below 2^64. After an error this object is of no more use.
  Extents take(Node root);

 private:
  // The survey numbered `sum` is to be made from these.
  struct Sum {
    Id sum;
    unsigned level;
    Quad parts;
  };

  Id plan(unsigned level, const Quad& window);
  void run_smallest();

  Store& store_;
  const Program& program_;
  std::uint64_t renumberings_ = 0;
  std::unique_ptr<LevelMemo> numbers_;
  Array<Extents> surveys_{store_.budget()};  // by number; 0 is that of empty space
  Id count_ = 0;
  Vector<Sum> smallest_{store_.budget()};  // their parts are the window itself
  Vector<Sum> sums_{store_.budget()};
};

}  // namespace hashlife

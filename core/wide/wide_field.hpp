#pragma once

// A pattern of a wide rule, a byte to a cell. The plane is cut into tiles that are several times as wide as
// the range, and each tile holds only a patch: the box round its own cells. A step copies the patches near a
// tile into one window, and the kernel gives the tile's next patch. So the cost follows the cells, and not
// the space between them.

#include "kernel/kernel.hpp"
#include "kernel/wide_step.hpp"
#include "store/store.hpp"
#include "tree/coding.hpp"

namespace hashlife {

struct Patches {
  struct Patch {
    Box box;
    std::size_t first;  ///< where its top left cell is in `cells`
    std::size_t pitch;
  };

  explicit Patches(Budget& budget) : list(budget), cells(budget) {}

  /// Where the cell (x,y) of a patch is.
  const std::uint8_t* at(const Patch& patch, std::int64_t x, std::int64_t y) const {
    return &cells[patch.first + (y - patch.box.top) * patch.pitch + (x - patch.box.left)];
  }
  /// Equal patterns have equal patches once a field has stepped them.
  friend bool operator==(const Patches& a, const Patches& b);

  Vector<Patch> list;  ///< they do not overlap, and none is empty
  Vector<std::uint8_t> cells;
};

/// Its cell (0,0) is a corner of a tree's leaves, such as the tree's (0,1).
class WideField {
 public:
  struct Surface {
    Box box{-kFar, -kFar, kFar, kFar};  ///< no cell is computed beyond it
    bool wraps = false;
    bool is_origin_odd = true;  ///< on a triangular grid
  };

  /// `poll` is called every millisecond or so, and may throw; the cells are then lost. With a `pool`, large
  /// steps are shared among its threads.
  WideField(const Program& program, Budget& budget, std::function<void()> poll, WorkerPool* pool = nullptr);

  /// Replaces the cells by those of a square, which lies with its middle at (0,0).
  void load(const Store& store, unsigned level, Quad children);
  void clear();
  /// Adds a patch of these cells, in a box that no other overlaps.
  void add(const Spots& cells);
  /// In no order.
  Spots spots() const;
  void step(const Surface& surface, bool odd_generation);

  using MakeLeaf = std::function<Id(const Leaf&)>;
  using MakeNode = std::function<Id(unsigned level, const Quad&)>;
  /// The cells as a node of this level, which must hold them all with its middle at (0,0).
  Id as_node(unsigned level, const MakeLeaf& make_leaf, const MakeNode& make_node);
  /// The least level that does.
  unsigned level() const;

  const Patches& patches() const { return now_; }
  /// So far, in about tenths of a microsecond.
  std::uint64_t work() const { return work_ >> 12; }

 private:
  static constexpr std::int64_t kFar = std::int64_t{1} << 60;

  // A patch that a tile sees, and where it is seen.
  struct Sighting {
    std::int64_t row;  // of the tile
    std::int64_t column;
    std::size_t patch;
    Box box;
  };
  // A patch to be computed.
  struct Job {
    std::span<const Sighting> sightings;
    Patches::Patch patch;
  };
  struct PlacedLeaf {
    std::int64_t x;  // in leaves
    std::int64_t y;
    Leaf leaf;
  };

  Box hull() const;
  void load_square(const Store& store, unsigned level, Quad children, std::int64_t x, std::int64_t y);
  void add_leaves(const Patches::Patch& patch);
  void sight(std::size_t patch, const Box& box, const Surface& surface);
  void plan(const Surface& surface);
  std::size_t window_bytes(const Box& box) const;
  void compute(Job& job, std::uint8_t* room, const Surface& surface, bool odd_generation, bool may_poll);
  void add_work(std::uint64_t work);

  const Kernel& kernel_;
  const WideStep& step_;
  const Coding coding_;
  const std::function<void()> poll_;
  WorkerPool* pool_;
  const unsigned tile_shift_;
  std::int64_t tiles_left_ = 0;  // the corner of a tile
  std::int64_t tiles_top_ = 0;
  Patches now_;
  Vector<std::uint8_t> next_cells_;
  Vector<Sighting> sightings_;
  Vector<Job> jobs_;
  Vector<PlacedLeaf> leaves_;
  Array<std::uint8_t> room_;  // for each thread, a window and the kernel's scratch
  std::uint64_t work_ = 0;
};

}  // namespace hashlife

#pragma once

// Builds a tree from runs of live cells in reading order, holding only one band of nodes for each level.
// Sixteen rows make a band of leaves. A finished band waits for the one below it, and the pair becomes a band
// of the next level, like a carry in a binary counter.

#include "hashlife/geometry.hpp"
#include "tree/root.hpp"

namespace hashlife {

class TreeBuilder {
 public:
  /// The most live cells that one builder takes. A short run-length text can ask for any number.
  static constexpr std::uint64_t kMostCells = std::uint64_t{1} << 32;

  explicit TreeBuilder(Store& store)
      : store_(store), row_(store.budget()), leaves_(store.budget()), merged_(store.budget()) {}

  /// Adds `length` live cells from `x` rightwards. Runs must come in reading order and must not overlap.
  void add_run(const BigInt& x, const BigInt& y, const BigInt& length);
  /// The same for the cell `x + i` for each bit i.
  void add_bits(const BigInt& x, const BigInt& y, std::uint64_t bits);
  Node finish();

 private:
  template <class Content>
  struct Placed {
    BigInt column;
    Content content;
  };
  using Band = Vector<Placed<Id>>;
  struct PlacedBand {
    BigInt row;
    Band nodes;
  };

  void move_to(const BigInt& y, const BigInt& more_cells);
  void add_to_row(const BigInt& column, std::uint64_t bits);
  void end_row();
  void end_leaves();
  void push(std::size_t height, PlacedBand band);
  void carry(std::size_t height, std::optional<PlacedBand> below);
  Band join(unsigned level, const Band* upper, const Band* lower);
  std::optional<Node> as_root(std::size_t height);
  Node finish_half();

  Store& store_;
  std::uint64_t cells_ = 0;
  BigInt y_;
  Node upper_half_ = kEmptyRoot;
  Node long_runs_ = kEmptyRoot;
  Vector<Placed<std::uint16_t>> row_;
  Vector<Placed<Leaf>> leaves_;
  Vector<Placed<Leaf>> merged_;
  std::vector<std::optional<PlacedBand>> waiting_;  // by height above the leaves
};

/// Builds a tree from cells in any order, with repeats, a bounded number at a time.
class UnorderedBuilder {
 public:
  explicit UnorderedBuilder(Store& store);

  void add(const Point& cell);
  Node finish();

 private:
  void flush();

  Store& store_;
  Vector<Point> cells_;
  Node built_;
};

}  // namespace hashlife

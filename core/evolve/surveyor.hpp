#pragma once

// Population and bounds at every generation, without building a tree for each.
//
// The pattern is a flat list of 32x32 tiles. Each 2x2 block of tiles is run for 16 generations, and yields a
// new tile at its centre along with that tile's population and extent on the way. Tiles are numbered by
// content and blocks are remembered, so ash and gliders cost one look-up for every 16 generations.

#include <optional>

#include "base/flat_map.hpp"
#include "kernel/kernel.hpp"
#include "store/store.hpp"

namespace hashlife {

class Surveyor {
 public:
  static constexpr unsigned kGenerations = 16;

  struct Reading {
    std::uint64_t population = 0;
    std::optional<Rect> bounds;
  };

  /// True if a pattern is small enough for this to beat jumps of one generation.
  static bool suits(const Store& store, Node root);

  Surveyor(const Store& store, Node root, const Kernel& kernel, const Rule& rule, const BigInt& generation);

  /// The readings for the next 16 generations.
  std::array<Reading, kGenerations> advance();
  bool has_outgrown() const { return tiles_.size() > kMostTiles; }

 private:
  static constexpr std::size_t kMostTiles = 1 << 18;
  static constexpr int kSide = 32;

  struct Tile {
    std::array<std::uint32_t, kSide> rows;

    friend bool operator==(const Tile& a, const Tile& b) { return difference(a, b) == 0; }
    friend std::uint64_t hash_of(const Tile& tile) {
      std::uint64_t hash = 0;
      for (const Leaf& part : std::bit_cast<std::array<Leaf, 4>>(tile)) hash = mix(hash, hash_of(part));
      return hash;
    }
  };

  struct Outcome {
    Id next = 0;
    bool ever_alive = false;
    std::array<std::uint16_t, kGenerations> population;
    std::array<std::uint32_t, kGenerations> columns;  // a bit for each that holds a cell
    std::array<std::uint32_t, kGenerations> rows;
  };

  template <class Content>
  struct Placed {
    std::int64_t x;  // in tiles
    std::int64_t y;
    Content content;
  };

  void add_tiles(const Store& store, unsigned level, Id id, std::int64_t x, std::int64_t y);
  Id number(const Tile& tile);
  void find_blocks();
  void run_blocks(std::span<const Quad> blocks);
  std::array<Reading, kGenerations> read_outcomes() const;
  void forget();

  MemoryBudget& budget_;
  const Kernel& kernel_;
  Circuits circuits_;
  bool odd_;
  Point origin_;              // of the tile (0,0)
  Vector<Placed<Id>> tiles_;  // in reading order
  Vector<Placed<Quad>> blocks_;
  Vector<Placed<Id>> stepped_;  // the outcome of each block
  Vector<Tile> contents_;
  FlatMap<Tile, Id> numbers_;
  Vector<Outcome> outcomes_;
  FlatMap<Quad, Id> outcome_of_;  // 1 + the index
};

}  // namespace hashlife

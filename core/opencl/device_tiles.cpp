// The host's side of kernels/tiles.cl. A block of tiles is a node of the tree, 128 bits wide. Every block
// that holds a cell has all eight neighbours, so the device can take a round of 16 steps, in which light
// crosses one block, before the host must look again.

#include "opencl/device_tiles.hpp"

#include "base/flat_map.hpp"
#include "opencl/ghost_runs.hpp"
#include "step/cycle_finder.hpp"
#include "tree/root.hpp"

namespace hashlife {
namespace {

constexpr unsigned kBlockLevel = 7;
constexpr int kStepsInRound = 16;
constexpr std::size_t kUncrowdedBlocks = 1024;

class DeviceTiles final : public Field {
 public:
  DeviceTiles(Store& store, Device& device, const FieldStepper::Start& start)
      : store_(store),
        device_(device),
        poll_(start.poll),
        coding_(Coding::of(start.rule)),
        grid_(start.rule.grid()),
        depth_(steps_on(grid_, 8 >> coding_.shift)),
        blocks_(1, layout::TileBlock{}, store.budget()),
        states_(1, BlockState::kFree, store.budget()),
        free_(store.budget()),
        by_place_(store.budget()),
        reports_(store.budget()) {
    if (grid_.bounded() && grid_.shape != Grid::Shape::kPlane) add_ghosts();
    Vector<Leaf> leaves(store.budget());
    const Node root = padded(store, start.root, kBlockLevel + 1);
    const std::int64_t half = std::int64_t{1} << (root.level - 1);
    load(root, -half, -half, leaves);
    for (Id block = 1; block * std::size_t{layout::kBlockTiles} < leaves.size(); ++block) {
      if (states_[block] == BlockState::kLoaded) surround(block);
    }
    send_blocks();
    device_.write(grids_[0].cells, leaves);
  }

  std::uint64_t step(BigInt& generation, const BigInt& end) override {
    device_.clear(reports_buffer_, blocks_.size() * sizeof(cl_uint));
    for (int steps = 0; steps < kStepsInRound && (generation < end || steps % 2 == 1); ++steps) {
      const auto generations = static_cast<unsigned>(std::min<BigInt>(depth_, end - generation).low_bits());
      step_once(steps % 2 == 0, generations, generation.is_odd() && device_.rule().strobes());
      generation += generations;
    }
    const std::uint64_t computed = survey();
    if (!is_awake_) generation = end - (end - generation) % (2 * depth_);
    if (grid_.bounded()) cycles_.skip_cycles(*this, generation, end);
    if (blocks_.size() - free_.size() > crowded_at_) tidy();
    send_blocks();
    return computed;
  }

  std::size_t tiles_at_work() const override { return tiles_at_work_; }

  Node tree() override {
    Array<Leaf> leaves(store_.budget(), blocks_.size() * layout::kBlockTiles);
    device_.read(grids_[0].cells, leaves.data(), leaves.size() * sizeof(Leaf));
    Vector<Placed> placed(store_.budget());
    std::uint32_t farthest = 0;
    for (std::size_t block = 1; block < blocks_.size(); ++block) {
      const Id id = node_in(&leaves[block * layout::kBlockTiles], kBlockLevel);
      if (id == 0) continue;
      const auto [x, y, beside] = blocks_[block];
      placed.push_back({x, y, id});
      farthest |= (x < 0 ? ~x : x) | (y < 0 ? ~y : y);
    }
    const unsigned level = kBlockLevel + 1 + std::bit_width(farthest);
    const std::int64_t half = std::int64_t{1} << (level - kBlockLevel - 1);
    return trimmed(store_, {level, node_of(placed, level, -half, -half)});
  }

 private:
  enum class BlockState : std::uint8_t { kFree, kEmpty, kLoaded, kSurrounded };

  // One of the two grids of tiles.
  struct TileGrid {
    Buffer cells;
    Buffer changed;
    Buffer ghosts;
    Buffer ghost_firsts;
    Buffer ghost_runs;
    unsigned last_step = ~0U;  // twice its generations, plus one if it was from an odd one
  };
  struct Placed {
    std::int64_t x;
    std::int64_t y;
    Id id;
  };
  // The device keeps the saved cells, and compares them during each survey.
  struct SavedTiles {
    SavedTiles& operator=(const DeviceTiles& tiles) {
      tiles.device_.copy(tiles.grids_[0].cells, 0, tiles.saved_, tiles.saved_.bytes);
      tidyings = tiles.tidyings_;
      return *this;
    }
    bool operator==(const DeviceTiles& tiles) const { return tidyings == tiles.tidyings_ && !tiles.differs_; }

    std::size_t tidyings = 0;  // each gives the blocks' numbers to other places
  };

  static unsigned steps_on(const Grid& grid, unsigned most) {
    return !grid.bounded() || grid.has_deep_ghosts(most) ? most : 1;
  }

  static std::uint64_t key_at(std::int64_t x, std::int64_t y) {
    return (static_cast<std::uint64_t>(y) << 32 | static_cast<std::uint32_t>(x)) ^ std::uint64_t{1} << 63;
  }

  Id find(std::int64_t x, std::int64_t y) const {
    const Id* const found = by_place_.find(key_at(x, y));
    return found != nullptr ? *found : 0;
  }

  void link(Id block) {
    for (int forward = 0; forward < 2; ++forward) {
      for (int which = 1, way = 2 * forward - 1; which < 4; ++which) {
        const Id near = find(blocks_[block].x + way * (which % 2), blocks_[block].y + way * (which / 2));
        blocks_[block].beside[forward][which - 1] = near;
        if (near != 0) blocks_[near].beside[1 - forward][which - 1] = block;
      }
    }
  }

  Id find_or_add(std::int64_t x, std::int64_t y) {
    if (const Id known = find(x, y); known != 0) return known;
    if (free_.empty()) {
      free_.push_back(static_cast<Id>(blocks_.size()));
      blocks_.emplace_back();
      states_.emplace_back();
    }
    const Id block = by_place_[key_at(x, y)] = free_.back();
    free_.pop_back();
    blocks_[block] = {static_cast<int>(x), static_cast<int>(y), {}};
    states_[block] = BlockState::kEmpty;
    link(block);
    has_news_ = true;
    return block;
  }

  void surround(Id block) {
    for (int near = 0; near < 9; ++near)
      find_or_add(blocks_[block].x + near % 3 - 1, blocks_[block].y + near / 3 - 1);
    states_[block] = BlockState::kSurrounded;
  }

  // The place of a tile among all, given that of a bit.
  cl_uint tile_at(std::int64_t x, std::int64_t y) {
    const auto within = [](std::int64_t bit) { return (bit >> kLeafLevel) & (layout::kBlockSide - 1); };
    return find_or_add(x >> kBlockLevel, y >> kBlockLevel) * layout::kBlockTiles +
           within(y) * layout::kBlockSide + within(x);
  }

  void load(Node node, std::int64_t x, std::int64_t y, Vector<Leaf>& leaves) {
    if (node.id == 0) return;
    if (node.level == kLeafLevel) {
      const cl_uint tile = tile_at(x, y);
      leaves.resize(blocks_.size() * layout::kBlockTiles);
      leaves[tile] = store_.leaf(node.id);
      states_[tile / layout::kBlockTiles] = BlockState::kLoaded;
      return;
    }
    store_.budget().tick();
    const std::int64_t half = std::int64_t{1} << (node.level - 1);
    const Quad children = store_.children(node.level, node.id);
    for (int q = 0; q < 4; ++q)
      load({node.level - 1, children[q]}, x + q % 2 * half, y + q / 2 * half, leaves);
  }

  // The blocks along the edges come first, and stay. They reach a block's width inside, as far as what comes
  // over an edge can get in a round.
  void add_ghosts() {
    const auto blocks_of = [](const Box& bits) {
      return Box{bits.left >> kBlockLevel, bits.top >> kBlockLevel, bits.right >> kBlockLevel,
                 bits.bottom >> kBlockLevel};
    };
    const Box area = area_in_bits(grid_, coding_);
    blocks_of(area.grown(16))
        .for_each_outside(blocks_of(area).grown(-2),
                          [&](std::int64_t x, std::int64_t y) { find_or_add(x, y); });
    ghost_tiles_ = blocks_.size() * layout::kBlockTiles;
    for (int offset = 0; TileGrid & tiles : grids_) {
      const GhostRuns ghosts(store_.budget(), grid_, coding_, depth_, std::exchange(offset, 8), ghost_tiles_,
                             [&](std::int64_t x, std::int64_t y) { return tile_at(x, y); });
      tiles.ghosts = device_.extended({}, ghost_tiles_ * sizeof(Leaf));
      tiles.ghost_firsts = device_.holding(ghosts.firsts);
      tiles.ghost_runs = device_.holding(ghosts.runs);
    }
  }

  void send_blocks() {
    if (!std::exchange(has_news_, false)) return;
    if (blocks_.size() * sizeof(layout::TileBlock) > blocks_buffer_.bytes) {
      const std::size_t blocks = blocks_.size() + blocks_.size() / 4;
      const std::size_t tiles = blocks * layout::kBlockTiles;
      if (tiles > layout::kIdMask) throw DeviceFull("it is full");
      for (TileGrid& grid : grids_) {
        grid.cells = device_.extended(grid.cells, tiles * sizeof(Leaf));
        grid.changed = device_.extended(grid.changed, tiles);
      }
      if (grid_.bounded()) saved_ = device_.extended(saved_, tiles * sizeof(Leaf));
      reports_buffer_ = device_.allocate(blocks * sizeof(cl_uint));
      blocks_buffer_ = device_.allocate(blocks * sizeof(layout::TileBlock));
    }
    device_.write(blocks_buffer_, blocks_);
  }

  void step_once(bool forward, unsigned generations, bool odd) {
    const TileGrid& from = grids_[forward ? 0 : 1];
    TileGrid& to = grids_[forward ? 1 : 0];
    device_.launch("lay_ghosts", Device::each(ghost_tiles_), from.cells, from.changed, from.ghosts,
                   ghost_tiles_, from.ghost_firsts, from.ghost_runs);
    // A tile may sleep only through a step like its last.
    const unsigned kind = 2 * generations + (odd ? 1 : 0);
    const bool wakes_all = std::exchange(to.last_step, kind) != kind;
    const Box area = grid_.bounded() ? area_in_bits(grid_, coding_) : Box{};
    const std::array edges{static_cast<cl_int>(area.left), static_cast<cl_int>(area.top),
                           static_cast<cl_int>(area.right), static_cast<cl_int>(area.bottom)};
    const std::size_t tiles = blocks_.size() * layout::kBlockTiles;
    device_.launch("step_tiles", Device::each(tiles), blocks_buffer_, tiles, from.cells, from.changed,
                   ghost_tiles_ > 0 ? from.ghosts : from.cells, ghost_tiles_, to.cells, to.changed,
                   reports_buffer_, forward, generations, odd, wakes_all, grid_.bounded(), edges);
  }

  // Ends a round, and returns how many tiles it computed.
  std::uint64_t survey() {
    reports_.resize(blocks_.size());
    device_.launch("survey", Device::each(blocks_.size()), blocks_.size(), grids_[0].cells, grids_[0].changed,
                   grids_[1].cells, grids_[1].changed, grid_.bounded() ? saved_ : grids_[0].cells,
                   grid_.bounded(), reports_buffer_);
    device_.watch([&] {
      poll_();
      return true;
    });
    device_.read(reports_buffer_, reports_.data(), std::span(reports_).size_bytes());
    std::uint64_t computed = 0;
    cl_uint any = 0;
    for (Id block = 1; block < reports_.size(); ++block) {
      computed += reports_[block] / layout::kComputedTile;
      any |= reports_[block];
      if ((reports_[block] & layout::kOccupied) != 0 && states_[block] != BlockState::kSurrounded)
        surround(block);
    }
    is_awake_ = (any & layout::kAwake) != 0;
    differs_ = (any & layout::kDiffers) != 0;
    tiles_at_work_ = computed / kStepsInRound;
    device_.stats().tile_steps += computed;
    return computed;
  }

  // Frees the blocks that spaceships have left behind. They are empty, and so ready for their next use.
  void tidy() {
    const auto is_occupied = [&](Id block) {
      return block < reports_.size() && (reports_[block] & layout::kOccupied) != 0;
    };
    Vector<Id> kept(store_.budget());
    for (Id block = 1; block < blocks_.size(); ++block) {
      if (states_[block] == BlockState::kFree) continue;
      bool stays = block * std::size_t{layout::kBlockTiles} < ghost_tiles_;
      for (int near = 0; near < 9 && !stays; ++near)
        stays = is_occupied(find(blocks_[block].x + near % 3 - 1, blocks_[block].y + near / 3 - 1));
      (stays ? kept : free_).push_back(block);
      states_[block] = !stays               ? BlockState::kFree
                       : is_occupied(block) ? BlockState::kSurrounded
                                            : BlockState::kEmpty;
      if (!stays) blocks_[block] = {blocks_[block].x, blocks_[block].y, {}};
    }
    by_place_.clear();
    for (const Id block : kept) by_place_[key_at(blocks_[block].x, blocks_[block].y)] = block;
    for (const Id block : kept) link(block);
    crowded_at_ = kUncrowdedBlocks + kept.size() + kept.size() / 2;
    has_news_ = true;
    ++tidyings_;
  }

  // The node of `level` whose top left tile is `first`.
  Id node_in(const Leaf* first, unsigned level) {
    if (level == kLeafLevel) return store_.make(*first);
    const std::size_t half = std::size_t{1} << (level - 1 - kLeafLevel);
    Quad children{};
    for (std::size_t q = 0; q < 4; ++q)
      children[q] = node_in(first + (q / 2 * layout::kBlockSide + q % 2) * half, level - 1);
    return store_.make(level, children);
  }

  // The node of `level` whose top left block is at (x,y). It holds all of `blocks`, which it reorders.
  Id node_of(std::span<Placed> blocks, unsigned level, std::int64_t x, std::int64_t y) {
    if (blocks.empty()) return 0;
    if (level == kBlockLevel) return blocks[0].id;
    const std::int64_t half = std::int64_t{1} << (level - 1 - kBlockLevel);
    Quad children{};
    for (int q = 0; q < 4; ++q) {
      const auto rest = std::ranges::partition(blocks, [&](const Placed& block) {
        return (block.x >= x + half ? 1 : 0) + (block.y >= y + half ? 2 : 0) == q;
      });
      children[q] =
          node_of(blocks.first(blocks.size() - rest.size()), level - 1, x + q % 2 * half, y + q / 2 * half);
      blocks = blocks.last(rest.size());
    }
    return store_.make(level, children);
  }

  Store& store_;
  Device& device_;
  const std::function<void()> poll_;
  const Coding coding_;
  const Grid grid_;
  const unsigned depth_;  // generations in a step

  Vector<layout::TileBlock> blocks_;
  Vector<BlockState> states_;
  Vector<Id> free_;
  FlatMap<std::uint64_t, Id> by_place_;
  Vector<cl_uint> reports_;
  bool has_news_ = true;  // for the device, of the blocks
  std::size_t crowded_at_ = kUncrowdedBlocks;
  std::size_t tidyings_ = 0;
  std::size_t ghost_tiles_ = 0;

  std::array<TileGrid, 2> grids_;
  Buffer blocks_buffer_;
  Buffer reports_buffer_;
  Buffer saved_;

  // From the last survey.
  bool is_awake_ = true;
  bool differs_ = true;
  std::size_t tiles_at_work_ = 0;
  CycleFinder<SavedTiles> cycles_{{}};
};

}  // namespace

std::unique_ptr<Field> load_device_tiles(Store& store, Device& device, const FieldStepper::Start& start) {
  return std::make_unique<DeviceTiles>(store, device, start);
}

}  // namespace hashlife

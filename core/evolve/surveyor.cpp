#include "evolve/surveyor.hpp"

#include <limits>

#include "tree/outline.hpp"
#include "tree/root.hpp"
#include "tree/windows.hpp"

namespace hashlife {
namespace {

constexpr unsigned kTileLevel = 5;
constexpr unsigned kDeepestRoot = 60;
constexpr std::size_t kLanes = Kernel::kWidestVector;
constexpr std::size_t kMostOutcomes = std::size_t{1} << 18;  // with their tiles, about 150 MB
constexpr std::size_t kBytesPerOutcome = 2048;               // allowing for tables that are growing

}  // namespace

bool Surveyor::suits(const Store& store, Node root) {
  if (root.level > kDeepestRoot) return false;
  const auto one = [](const Leaf& /*leaf*/) { return 1.0; };
  const auto sum = [](unsigned /*level*/, auto... parts) { return (parts + ...); };
  return Outline(store, root).fold<double>(one, sum) <= kMostTiles;
}

Surveyor::Surveyor(const Store& store, Node root, const Kernel& kernel, const Rule& rule,
                   const BigInt& generation)
    : budget_(store.budget()),
      kernel_(kernel),
      circuits_(compile(rule)),
      odd_(generation.is_odd()),
      origin_(root_corner(root.level)),
      tiles_(budget_),
      blocks_(budget_),
      stepped_(budget_),
      contents_(1, budget_),
      numbers_(budget_),
      outcomes_(budget_),
      outcome_of_(budget_) {
  add_tiles(store, root.level, root.id, 0, 0);
  std::ranges::sort(tiles_, {}, [](const Placed<Id>& tile) { return std::pair(tile.y, tile.x); });
}

void Surveyor::add_tiles(const Store& store, unsigned level, Id id, std::int64_t x, std::int64_t y) {
  if (id == 0) return;
  const Quad children = store.children(level, id);
  if (level == kTileLevel) {
    Tile tile{};
    for (unsigned row = 0; row < kSide; ++row) tile.rows[row] = window_row(store, children, row);
    tiles_.push_back({x, y, number(tile)});
    return;
  }
  for (int q = 0; q < 4; ++q) add_tiles(store, level - 1, children[q], 2 * x + q % 2, 2 * y + q / 2);
}

Id Surveyor::number(const Tile& tile) {
  if (tile == Tile{}) return 0;
  return numbers_.remembered(tile, [&] {
    contents_.push_back(tile);
    return static_cast<Id>(contents_.size() - 1);
  });
}

// A tile is in four blocks, one for each quadrant that it can be. The four lists are in order, and are
// merged.
void Surveyor::find_blocks() {
  using Place = std::pair<std::int64_t, std::int64_t>;
  constexpr Place kEnd{std::numeric_limits<std::int64_t>::max(), 0};
  const auto place = [&](std::size_t tile, int q) {
    return tile == tiles_.size() ? kEnd : Place{tiles_[tile].y - q / 2, tiles_[tile].x - q % 2};
  };
  std::array<std::size_t, 4> next{};
  std::array<Place, 4> places{place(0, 0), place(0, 1), place(0, 2), place(0, 3)};
  blocks_.clear();
  for (Place least = std::ranges::min(places); least != kEnd; least = std::ranges::min(places)) {
    Quad block{};
    for (int q = 0; q < 4; ++q) {
      if (places[q] != least) continue;
      block[q] = tiles_[next[q]].content;
      places[q] = place(++next[q], q);
    }
    blocks_.push_back({least.second, least.first, block});
  }
}

void Surveyor::run_blocks(std::span<const Quad> blocks) {
  std::array<std::uint64_t, 64 * kLanes> words{};
  for (std::size_t lane = 0; lane < blocks.size(); ++lane) {
    for (std::size_t y = 0; y < 64; ++y) {
      const auto row = [&](std::size_t side) -> std::uint64_t {
        return contents_[blocks[lane][y / kSide * 2 + side]].rows[y % kSide];
      };
      words[y * kLanes + lane] = row(0) | row(1) << kSide;
    }
  }
  const std::size_t first = outcomes_.size();
  outcomes_.resize(first + blocks.size());
  for (std::size_t step = 0; step < kGenerations; ++step) {
    kernel_.step_strips(circuits_[(step + (odd_ ? 1 : 0)) % 2], words.data(), words.data(), 62 - 2 * step,
                        kLanes);
    for (std::size_t lane = 0; lane < blocks.size(); ++lane) {
      Outcome& outcome = outcomes_[first + lane];
      Tile centre{};
      for (std::size_t y = 0; y < kSide; ++y) {
        centre.rows[y] = static_cast<std::uint32_t>(words[(15 - step + y) * kLanes + lane] >> 16);
        outcome.columns[step] |= centre.rows[y];
        outcome.rows[step] |= (centre.rows[y] != 0 ? 1U : 0U) << y;
      }
      if (outcome.rows[step] == 0) continue;
      outcome.ever_alive = true;
      for (const std::uint64_t pair : std::bit_cast<std::array<std::uint64_t, kSide / 2>>(centre))
        outcome.population[step] += count_bits(pair);
      if (step + 1 == kGenerations) outcome.next = number(centre);
    }
  }
}

std::array<Surveyor::Reading, Surveyor::kGenerations> Surveyor::read_outcomes() const {
  constexpr std::int64_t kFar = std::numeric_limits<std::int64_t>::max();
  // Left, top, and the negatives of right and bottom, so that each is a minimum.
  using Extent = std::array<std::int64_t, 4>;
  std::array<Extent, kGenerations> extents{};
  extents.fill({kFar, kFar, kFar, kFar});
  Extent loosest = extents[0];
  std::array<std::uint32_t, kGenerations> populations{};
  for (const auto& [x, y, index] : stepped_) {
    const Outcome& outcome = outcomes_[index];
    for (std::size_t step = 0; step < kGenerations; ++step) populations[step] += outcome.population[step];
  }
  // From both ends inwards: the outermost tiles come early, and then most others cannot matter.
  for (std::size_t i = 0; i < stepped_.size(); ++i) {
    const auto& [x, y, index] = stepped_[i % 2 == 0 ? i / 2 : stepped_.size() - 1 - i / 2];
    const Extent edges{x * kSide, y * kSide, -(x + 1) * kSide, -(y + 1) * kSide};
    if (std::ranges::equal(edges, loosest, std::greater_equal())) continue;
    const Outcome& outcome = outcomes_[index];
    loosest.fill(-kFar);
    for (std::size_t step = 0; step < kGenerations; ++step) {
      const Extent gaps{std::countr_zero(outcome.columns[step]), std::countr_zero(outcome.rows[step]),
                        std::countl_zero(outcome.columns[step]), std::countl_zero(outcome.rows[step])};
      for (std::size_t side = 0; side < 4; ++side) {
        if (outcome.rows[step] != 0)
          extents[step][side] = std::min(extents[step][side], edges[side] + gaps[side]);
        loosest[side] = std::max(loosest[side], extents[step][side]);
      }
    }
  }
  std::array<Reading, kGenerations> readings;
  for (std::size_t step = 0; step < kGenerations; ++step) {
    const auto [left, top, right, bottom] = extents[step];
    if (populations[step] > 0)
      readings[step] = {populations[step], Rect{left, top, -right - left, -bottom - top}.moved(origin_)};
  }
  return readings;
}

// Keeps only the tiles in use.
void Surveyor::forget() {
  outcomes_.clear();
  outcome_of_ = FlatMap<Quad, Id>(budget_);
  numbers_ = FlatMap<Tile, Id>(budget_);
  const Vector<Tile> old = std::exchange(contents_, Vector<Tile>(1, budget_));
  for (Placed<Id>& tile : tiles_) tile.content = number(old[tile.content]);
}

std::array<Surveyor::Reading, Surveyor::kGenerations> Surveyor::advance() {
  if (outcomes_.size() > std::min(kMostOutcomes, budget_.limit() / kBytesPerOutcome)) forget();
  find_blocks();
  stepped_.clear();
  std::array<Quad, kLanes> fresh{};
  std::size_t waiting = 0;
  for (const auto& [x, y, block] : blocks_) {
    Id& known = outcome_of_[block];
    if (known == 0) {
      fresh[waiting++] = block;
      known = static_cast<Id>(outcomes_.size() + waiting);
    }
    stepped_.push_back({x, y, known - 1});
    if (waiting == kLanes) run_blocks({fresh.data(), std::exchange(waiting, 0)});
  }
  if (waiting > 0) run_blocks({fresh.data(), waiting});
  std::erase_if(stepped_, [&](const Placed<Id>& block) { return !outcomes_[block.content].ever_alive; });
  tiles_.clear();
  for (const auto& [x, y, index] : stepped_) {
    if (outcomes_[index].next != 0) tiles_.push_back({x, y, outcomes_[index].next});
  }
  origin_ = origin_ + Point{kSide / 2, kSide / 2};
  return read_outcomes();
}

}  // namespace hashlife

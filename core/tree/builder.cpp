#include "tree/builder.hpp"

#include "hashlife/error.hpp"
#include "tree/edit.hpp"
#include "tree/root.hpp"

// Rows here are y - 1, which puts a root's centre at column 0 and row 0 of every level (see root.hpp). Bands
// -1 and 0 are never a pair, so the upper and lower halves of the plane are built apart and then joined.

namespace hashlife {
namespace {

constexpr std::uint64_t kLeavesOfLongRun = 64;
constexpr std::uint64_t kLeavesOfWideBand = 1U << 14;

}  // namespace

void TreeBuilder::move_to(const BigInt& y, const BigInt& more_cells) {
  if (more_cells > kMostCells - cells_)
    throw InputError("more than " + with_commas(kMostCells) + " live cells; only Macrocell can hold so many");
  cells_ += more_cells.low_bits();
  if (y == y_) return;
  store_.budget().tick();
  end_row();
  if ((y - 1) >> kLeafLevel != (y_ - 1) >> kLeafLevel) end_leaves();
  if (y_ < 1 && y >= 1) upper_half_ = finish_half();
  y_ = y;
}

inline void TreeBuilder::add_to_row(const BigInt& column, std::uint64_t bits) {
  if (row_.empty() || row_.back().column != column) row_.push_back({column, 0});
  row_.back().content |= static_cast<std::uint16_t>(bits);
}

void TreeBuilder::add_run(const BigInt& x, const BigInt& y, const BigInt& length) {
  move_to(y, length);
  // A band takes memory for every leaf that a run crosses, where the run's own tree takes a few nodes for
  // each level.
  const std::uint64_t crossed = length.low_bits() / kLeafSide;
  if (crossed >= kLeavesOfLongRun && crossed + row_.size() + leaves_.size() > kLeavesOfWideBand) {
    long_runs_ = combined(store_, long_runs_, filled(store_, {x, y, length, 1}), SetOperation::kUnion);
    return;
  }
  BigInt column = x >> kLeafLevel;
  std::uint64_t from = x.low_bits() % kLeafSide;
  for (std::uint64_t left = length.low_bits(); left > 0; from = 0, column += 1) {
    const std::uint64_t taken = std::min(left, kLeafSide - from);
    add_to_row(column, ((1U << taken) - 1) << from);
    left -= taken;
  }
}

void TreeBuilder::add_bits(const BigInt& x, const BigInt& y, std::uint64_t bits) {
  move_to(y, count_bits(bits));
  BigInt column = x >> kLeafLevel;
  for (Uint128 left = Uint128{bits} << x.low_bits() % kLeafSide; left != 0; left >>= kLeafSide, column += 1) {
    if (static_cast<std::uint16_t>(left) != 0) add_to_row(column, static_cast<std::uint16_t>(left));
  }
}

void TreeBuilder::end_row() {
  const std::size_t y = (y_.low_bits() - 1) % kLeafSide;
  auto old = leaves_.begin();
  for (auto& [column, bits] : row_) {
    for (; old != leaves_.end() && old->column <= column; ++old) merged_.push_back(std::move(*old));
    if (merged_.empty() || merged_.back().column != column) merged_.push_back({std::move(column), {}});
    merged_.back().content.rows[y] = bits;
  }
  std::move(old, leaves_.end(), std::back_inserter(merged_));
  leaves_.swap(merged_);
  merged_.clear();
  row_.clear();
}

void TreeBuilder::end_leaves() {
  if (leaves_.empty()) return;
  Band band(store_.budget());
  band.reserve(leaves_.size());
  for (auto& [column, leaf] : leaves_) band.push_back({std::move(column), store_.make(leaf)});
  leaves_.clear();
  push(0, {(y_ - 1) >> kLeafLevel, std::move(band)});
}

void TreeBuilder::push(std::size_t height, PlacedBand band) {
  if (waiting_.size() <= height) waiting_.resize(height + 1);
  const std::optional<PlacedBand>& above = waiting_[height];
  if (above && above->row >> 1 == band.row >> 1) {
    carry(height, std::move(band));
    return;
  }
  if (above) carry(height, std::nullopt);
  waiting_[height] = std::move(band);
}

// Moves the waiting band up a level, together with the band below it if there is one.
void TreeBuilder::carry(std::size_t height, std::optional<PlacedBand> below) {
  const std::optional<PlacedBand> band = std::exchange(waiting_[height], std::nullopt);
  if (!band) return;
  const auto level = static_cast<unsigned>(kLeafLevel + height + 1);
  Band joined = band->row.is_odd() ? join(level, nullptr, &band->nodes)
                                   : join(level, &band->nodes, below ? &below->nodes : nullptr);
  push(height + 1, {band->row >> 1, std::move(joined)});
}

TreeBuilder::Band TreeBuilder::join(unsigned level, const Band* upper, const Band* lower) {
  using Nodes = std::span<const Placed<Id>>;
  std::array<Nodes, 2> halves{upper != nullptr ? Nodes(*upper) : Nodes(),
                              lower != nullptr ? Nodes(*lower) : Nodes()};
  Band joined(store_.budget());
  while (!halves[0].empty() || !halves[1].empty()) {
    const bool upper_first =
        halves[1].empty() || (!halves[0].empty() && halves[0][0].column < halves[1][0].column);
    BigInt column = halves[upper_first ? 0 : 1][0].column >> 1;
    Quad children{};
    for (std::size_t half = 0; half < 2; ++half) {
      for (Nodes& nodes = halves[half]; !nodes.empty() && nodes[0].column >> 1 == column;
           nodes = nodes.subspan(1)) {
        children[2 * half + (nodes[0].column.is_odd() ? 1 : 0)] = nodes[0].content;
      }
    }
    joined.push_back({std::move(column), store_.make(level, children)});
  }
  return joined;
}

// The root, if all that is left is one band of nodes that touch the centre.
std::optional<Node> TreeBuilder::as_root(std::size_t height) {
  const auto central = [](const BigInt& index) { return index == -1 || index == 0; };
  const std::optional<PlacedBand>& band = waiting_[height];
  if (!band || height + 1 < waiting_.size() || !central(band->row)) return std::nullopt;
  Quad children{};
  for (const auto& [column, id] : band->nodes) {
    if (!central(column)) return std::nullopt;
    children[(band->row == 0 ? 2 : 0) + (column == 0 ? 1 : 0)] = id;
  }
  const auto level = static_cast<unsigned>(kLeafLevel + height + 1);
  return trimmed(store_, {level, store_.make(level, children)});
}

Node TreeBuilder::finish_half() {
  end_leaves();
  for (std::size_t height = 0; height < waiting_.size(); ++height) {
    if (const std::optional<Node> root = as_root(height)) {
      waiting_.clear();
      return *root;
    }
    carry(height, std::nullopt);
  }
  return kEmptyRoot;
}

Node TreeBuilder::finish() {
  end_row();
  const Node banded = combined(store_, upper_half_, finish_half(), SetOperation::kUnion);
  return long_runs_.id == 0 ? banded : combined(store_, banded, long_runs_, SetOperation::kUnion);
}

UnorderedBuilder::UnorderedBuilder(Store& store)
    : store_(store), cells_(store.budget()), built_(kEmptyRoot) {}

void UnorderedBuilder::add(const Point& cell) {
  cells_.push_back(cell);
  // Each flush leaves the nodes that it replaces behind as garbage, so flushes are as rare as the cap allows.
  if (cells_.size() == cells_.capacity() && cells_.size() * sizeof(Point) > store_.budget().limit() / 32)
    flush();
}

void UnorderedBuilder::flush() {
  if (!std::ranges::is_sorted(cells_)) std::ranges::sort(cells_);
  cells_.erase(std::unique(cells_.begin(), cells_.end()), cells_.end());
  TreeBuilder builder(store_);
  for (const Point& cell : cells_) builder.add_run(cell.x, cell.y, 1);
  built_ = combined(store_, built_, builder.finish(), SetOperation::kUnion);
  cells_.clear();
}

Node UnorderedBuilder::finish() {
  flush();
  return built_;
}

}  // namespace hashlife

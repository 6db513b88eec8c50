#include "tiles/tile_chooser.hpp"

#include "tiles/trees.hpp"

namespace hashlife {
namespace {

// Hashlife must have made this many nodes for each leaf that would be moved, so that a trial costs little
// beside it.
constexpr double kNodesPerMovedLeaf = 6;
// Leaves times generations in a second. Tiles reach it on no processor unless nearly all of them sleep.
constexpr double kMostLeafRate = 1e10;
constexpr std::size_t kFewestNodes = 2000;
constexpr double kChaoticLeavesPerNode = 0.1;
constexpr double kChaoticLeavesPerTile = 0.2;
// Most small patterns that are new at first, such as a puffer, have begun to repeat by then.
constexpr double kLongestHeadStart = 0.05;
// So few may be an engine that only looks new, since each slice ends in another of its phases.
constexpr std::size_t kFewTiles = 256;

}  // namespace

TileChooser::Mark TileChooser::mark(const Turn& turn) const {
  Mark now{clock_.seconds(), turn.from.generation, store_.size(kLeafLevel)};
  for (unsigned level = kLeafLevel; level <= std::min(store_.top_level(), 64U); ++level)
    now.nodes += store_.size(level);
  return now;
}

// A large soup that has just been loaded: its leaves are about all that there are, and hardly any is used
// twice.
bool TileChooser::is_fresh_chaos(const Turn& turn) const {
  const std::size_t distinct = store_.size(kLeafLevel);
  if (distinct < 200 || turn.most < 32 || store_.size(kLeafLevel + 1) > distinct / 2) return false;
  // A small machine looks the same. With far to go, it is worth Hashlife's head start to find out.
  if (distinct < 2000 && turn.most > 1 << 16) return false;
  const std::uint64_t leaves = count_leaves(store_, *turn.from.root, distinct + distinct / 4);
  return leaves < distinct + distinct / 4 && leaves > distinct / 2;
}

bool TileChooser::is_worth_a_trial(const Turn& turn) {
  const Mark now = mark(turn);
  if (!since_ || now.nodes < since_->nodes || now.leaves < since_->leaves) since_ = now;
  const Mark since = since_.value_or(now);
  const std::size_t nodes = now.nodes - since.nodes;
  const double seconds = now.seconds - since.seconds;
  if (nodes < kFewestNodes) return false;
  // A slice that is under way is counted as if it were about to end.
  const bool is_whole = now.generation > since.generation && !turn.should_yield;
  rival_rate_ =
      (now.generation - since.generation + (is_whole ? 0 : rival_slice_(turn.most))).to_double() / seconds;
  const bool is_chaos =
      static_cast<double>(now.leaves - since.leaves) > kChaoticLeavesPerNode * static_cast<double>(nodes);
  const auto most_leaves = static_cast<std::uint64_t>(
      std::min(static_cast<double>(nodes) / kNodesPerMovedLeaf, kMostLeafRate / rival_rate_));
  const bool is_worth = is_chaos && count_leaves(store_, *turn.from.root, most_leaves) < most_leaves;
  next_look_ = now.seconds + seconds / 2;
  if (!is_chaos) since_ = now;
  return is_worth;
}

bool TileChooser::wants(const Turn& turn) {
  if (std::exchange(is_first_, false)) on_tiles_ = is_fresh_chaos(turn);
  if (!on_tiles_ && !since_) since_ = mark(turn);
  if (!on_tiles_ && clock_.seconds() >= next_look_) on_tiles_ = is_trial_ = is_worth_a_trial(turn);
  return on_tiles_;
}

bool TileChooser::passes_trial(double rate, double seconds, double generations_left) {
  const double owed = std::min(generations_left / rate / 4, kLongestHeadStart) - clock_.seconds();
  const bool is_slower = rate < 1.2 * rival_rate_;
  if (is_slower || owed > 0) hand_back(std::max(owed, is_slower ? 32 * seconds : 0));
  return on_tiles_;
}

void TileChooser::hand_back(double patience) {
  if (!is_trial_) since_.reset();
  on_tiles_ = is_trial_ = false;
  next_look_ = clock_.seconds() + patience;
}

void TileChooser::record(const Slice& slice) {
  is_trial_ = false;
  seconds_on_tiles_ += slice.seconds;
  const double rate = slice.generations / slice.seconds;
  const double seconds_left = slice.generations_left / rate;
  // With little left, a cold memo would not be repaid.
  if (seconds_left < 2 * seconds_on_tiles_) return;
  if (slice.novelty < kChaoticLeavesPerTile) return hand_back(slice.seconds / 2);
  if (seconds_on_tiles_ < next_share_ || seconds_left < 16 * seconds_on_tiles_) return;
  next_share_ = 2 * seconds_on_tiles_;
  const bool is_small_and_far = slice.tiles_at_work < kFewTiles && seconds_left > 256 * seconds_on_tiles_;
  hand_back(seconds_on_tiles_ / (is_small_and_far ? 2 : 16));
}

}  // namespace hashlife

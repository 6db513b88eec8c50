#include "drive/chaos_scout.hpp"

#include "tree/measure.hpp"

namespace hashlife {
namespace {

// A trial of tiles takes about as long, for each leaf of the pattern, as Hashlife takes to make so many
// nodes. It gets through about so many generations.
constexpr double kNodesPerTriedLeaf = 6;
constexpr double kTrialGenerations = 48;
// Leaves times generations in a second. A processor's tiles never reach it unless nearly all of them sleep.
constexpr double kMostLeafRate = 1e10;
constexpr std::size_t kFewestNodes = 2000;
constexpr double kChaoticLeavesPerNode = 0.1;
constexpr double kChaoticLeavesPerTile = 0.2;
// In seconds. Most small patterns that are new at first, such as a puffer, have begun to repeat by then.
constexpr double kLongestHeadStart = 0.05;
// So few may be a puffer that only looks new, since each slice ends in another of its phases.
constexpr std::size_t kFewTiles = 256;

}  // namespace

void ChaosScout::record(const Cost& cost, double seconds) {
  seconds_ += seconds;
  leading_seconds_ += seconds;
  window_seconds_ += seconds;
  window_.nodes += cost.nodes;
  window_.leaves += cost.leaves;
  if (cost.nodes > 0) last_ = cost;
  foreseen_ = cost.under_way > 0 ? cost.under_way : foreseen_ - cost.generations;
}

void ChaosScout::restart() {
  last_ = window_ = {};
  leading_seconds_ = window_seconds_ = next_look_ = 0;
  outlook_ = Outlook::not_yet();
}

// A large soup that has just been loaded: its leaves are about all that there are, and hardly any is used
// twice.
bool ChaosScout::is_fresh_chaos(const Turn& turn) const {
  const std::size_t distinct = store_.size(kLeafLevel);
  if (distinct < 200 || turn.most < 32 || store_.size(kLeafLevel + 1) > distinct / 2) return false;
  // A small machine looks the same. With far to go, it is worth Hashlife's head start to find out.
  if (distinct < 2000 && turn.most > 1 << 16) return false;
  const std::uint64_t leaves = count_leaves(store_, *turn.from.root, distinct + distinct / 4);
  return leaves < distinct + distinct / 4 && leaves > distinct / 2;
}

Outlook ChaosScout::look(const Turn& turn, double most_leaves) {
  const auto nodes = static_cast<double>(window_.nodes);
  next_look_ = seconds_ + window_seconds_ / 2;
  if (static_cast<double>(window_.leaves) <= kChaoticLeavesPerNode * nodes) {
    window_ = {};
    window_seconds_ = 0;
    return Outlook::none();
  }
  const auto most = static_cast<std::uint64_t>(std::min(nodes / kNodesPerTriedLeaf, most_leaves));
  const std::uint64_t leaves = count_leaves(store_, *turn.from.root, most);
  if (leaves >= most) return Outlook::not_yet();
  return {1, kNodesPerTriedLeaf * static_cast<double>(leaves) * window_seconds_ / nodes};
}

Outlook ChaosScout::for_tiles(const Turn& turn, double rate, bool are_beaten, bool on_device) {
  if (turn.rule.is_wide()) {
    // Nearly everything is chaos to a wide rule's memo, but for a large pattern that is made of a few pieces.
    const std::uint64_t most = 16 * store_.size(kLeafLevel) + (1U << 16);
    if (seconds_ >= next_look_) {
      next_look_ = 1.5 * seconds_;
      outlook_ = count_leaves(store_, *turn.from.root, most) < most ? Outlook{1.0 / 8} : Outlook::none();
    }
    return seconds_ == 0 && outlook_.share > 0 ? Outlook::sure() : outlook_;
  }
  if (seconds_ == 0) return is_fresh_chaos(turn) ? Outlook::sure() : outlook_;
  // A price holds only for the pattern as it is now.
  outlook_.price = Outlook::not_yet().price;
  if (seconds_ >= next_look_ && window_.nodes >= kFewestNodes)
    outlook_ = look(turn, (on_device ? 100 : 1) * kMostLeafRate / rate);
  // A pattern of a long period looks new for a time, so Hashlife gets a head start if there is far to go.
  const double head_start =
      std::min(outlook_.price * turn.most.to_double() / kTrialGenerations / 4, kLongestHeadStart);
  if (outlook_.share > 0 && seconds_ < head_start) {
    next_look_ = std::min(next_look_, head_start);
    return Outlook::not_yet();
  }
  return {outlook_.share / (are_beaten ? 32 : 1), outlook_.price};
}

Outlook ChaosScout::for_hashlife(const Turn& turn, double rate) const {
  // How many times as long the tiles have still to work. If that is little, a cold memo would not be repaid.
  const double far = turn.most.to_double() / rate / leading_seconds_;
  if (last_.nodes == 0 || far < 2) return Outlook::none();
  const bool is_familiar = foreseen_ <= 0 && static_cast<double>(last_.leaves) <
                                                 kChaoticLeavesPerTile * static_cast<double>(last_.nodes);
  if (turn.rule.is_wide()) return {std::min(far / (is_familiar ? 4 : 16), 8.0)};
  if (is_familiar) return Outlook::sure();
  if (far < 16) return Outlook::none();
  if (far < 256) return {};
  // A machine of a long period looks new for a time too, and it loses little to give it an early chance.
  return {last_.nodes < kFewTiles
              ? 0.5
              : std::clamp(kLongestHeadStart / 4 / leading_seconds_, Outlook{}.share, 0.25)};
}

}  // namespace hashlife

#include "drive/stream_scout.hpp"

#include "hashing/layers.hpp"
#include "stream/first_steps.hpp"
#include "tree/outline.hpp"

namespace hashlife {
namespace {

// In squares computed.
constexpr std::uint64_t kHashlifeWindow = std::uint64_t{1} << 18;
constexpr std::uint64_t kTrialWindow = std::uint64_t{1} << 20;
constexpr std::uint64_t kStreamWindow = std::uint64_t{1} << 23;
// Each leap in layers first sorts the whole pattern, which a shorter one does not repay.
constexpr int kShortestLayeredRecursion = 1024;
constexpr int kSampledSquares = 32;
constexpr int kReviewsAveraged = 6;
constexpr int kMostRounds = 6;
constexpr int kMostDraws = 8;
// Changing over sorts the whole pattern a few times, at about ten squares for each of its nodes.
constexpr std::uint64_t kPricePerNode = 40;
// A third would break even, and samples miss a few.
constexpr double kShareWorthSaving = 0.3;
constexpr std::uint64_t kWorkPerPassingPair = 2048;

// Of a 32x32 square.
bool has_empty_centre(const Quad& square, const Store& store) {
  for (std::size_t q = 0; q < 4; ++q) {
    const Leaf leaf = store.leaf(square[q]);
    const auto rows = std::span(leaf.rows).subspan(q < 2 ? kLeafSide / 2 : 0, kLeafSide / 2);
    const unsigned columns = q % 2 == 0 ? 0xff00 : 0x00ff;
    if (std::ranges::any_of(rows, [&](unsigned row) { return (row & columns) != 0; })) return false;
  }
  return true;
}

}  // namespace

// A 32x32 square within `node` that is not empty.
Quad StreamScout::random_window(Node node, const Store& store) {
  Quad window = store.children(node.level, node.id);
  for (unsigned level = node.level - 1; level > kLeafLevel; --level) {
    std::array<Quad, 9> halves;
    for (std::size_t q = 0; q < 4; ++q) halves[q] = store.children(level, window[q]);
    loops::inner_five(halves.data(), &halves[4]);
    do window = halves[random_() % 9];
    while (window.empty());
  }
  return window;
}

bool StreamScout::holds_opposing_ships(Node node, const Store& store, const Program& program) {
  if (node.level <= kLeafLevel + 1 || node.level > Motion::kHighestLevel ||
      store.children(node.level, node.id).empty())
    return false;
  FirstSteps::Traffic traffic = 0;
  for (int round = 0; round < kMostRounds; ++round) {
    std::array<Quad, FirstSteps::kMostSquares> windows;
    // Ships are told only in a window's centre, which in a sparse stream is mostly empty.
    for (Quad& window : windows) {
      for (int draw = 0; draw == 0 || (draw < kMostDraws && has_empty_centre(window, store)); ++draw)
        window = random_window(node, store);
    }
    const FirstSteps early(program, loops::leaf_array(store.leaves()), windows.data(), windows.size(), 4);
    for (std::size_t i = 0; i < windows.size(); ++i) traffic |= early.traffic(i);
    if (traffic >= FirstSteps::kDebris) return false;
    if ((traffic & traffic >> 1 & 0x55) != 0) return true;
  }
  return false;
}

// Samples the squares that Hashlife has computed since the last review.
void StreamScout::review_hashlife(const Hashlife& engine, Node root) {
  const Store& store = engine.store;
  const std::uint64_t work = engine.work().total;
  full_steps_.resize(engine.totals().frames.size());
  int opposing = 0;
  // Samples are spread evenly over the work. Those that fall on short steps count against.
  const std::uint64_t spacing = (work - last_review_) / kSampledSquares;
  std::uint64_t owed = spacing / 2;
  const auto fresh = [&](unsigned level) {
    return level < full_steps_.size() ? engine.totals().frames[level].full_steps - full_steps_[level] : 0;
  };
  const auto sample_opposes = [&](unsigned level) {
    const std::size_t size = store.size(level);
    if (fresh(level) == 0) return false;
    const auto id = static_cast<Id>(size - 1 - random_() % std::min<std::uint64_t>(fresh(level), size));
    return holds_opposing_ships({level, id}, store, *engine.program);
  };
  for (unsigned level = 0; level < full_steps_.size(); ++level) {
    for (owed += fresh(level); owed >= spacing; owed -= spacing) {
      // A small square is saved only as part of a larger one, for which another sample stands in.
      if (sample_opposes(level) && (level > kLeastMergedLevel || sample_opposes(kLeastMergedLevel + 1)))
        ++opposing;
    }
  }
  saving_ +=
      (static_cast<double>(opposing) / kSampledSquares - saving_) / std::min(++reviews_, kReviewsAveraged);
  start_window(engine, std::max(kHashlifeWindow, opposing > 0 ? 0 : std::min(work / 4, kStreamWindow)));
  if (saving_ <= kShareWorthSaving || work < priced_at_ + price_) return;
  const Outline outline(store, root);
  priced_at_ = work;
  price_ = 0;
  for (unsigned level = kLeafLevel; level <= root.level; ++level)
    price_ += kPricePerNode * outline.size(level);
}

void StreamScout::review_streams(const Hashlife& engine) {
  const std::uint64_t work = engine.work().total;
  are_passing_ = (engine.totals().passing_pairs - passing_) * kWorkPerPassingPair >= work - last_review_;
  // Ships on lanes too close to part look just like the rest, so a change that fails is not soon repeated.
  start_window(engine, are_passing_ ? kStreamWindow : std::min(work, 8 * kStreamWindow));
  saving_ = 0;
  reviews_ = 0;
}

void StreamScout::start_window(const Hashlife& engine, std::uint64_t squares) {
  full_steps_.resize(engine.totals().frames.size());
  std::ranges::transform(engine.totals().frames, full_steps_.begin(), &Frame::full_steps);
  passing_ = engine.totals().passing_pairs;
  last_review_ = engine.work().total;
  next_review_ = last_review_ + squares;
}

Outlook StreamScout::for_streams(Hashlife& engine, Node root, const BigInt& leap, double seconds) {
  if (leap < kShortestLayeredRecursion) return Outlook::none();
  if (are_passing_) return Outlook::sure();
  if (engine.work().total >= std::max(next_review_, kHashlifeWindow))
    engine.inspect([&] { review_hashlife(engine, root); });
  if (saving_ <= kShareWorthSaving) return {saving_, Outlook::not_yet().price};
  return {saving_, static_cast<double>(price_) * seconds / static_cast<double>(engine.work().total), true};
}

Outlook StreamScout::for_hashlife(Hashlife& engine, const BigInt& leap) {
  if (!std::exchange(are_passing_, true))
    engine.inspect([&] { start_window(engine, std::max(kTrialWindow, price_ / 2)); });
  if (engine.work().total >= next_review_) engine.inspect([&] { review_streams(engine); });
  return are_passing_ && leap >= kShortestLayeredRecursion ? Outlook::none() : Outlook::sure();
}

}  // namespace hashlife

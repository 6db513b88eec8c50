#include "hashing/stream_chooser.hpp"

#include "hashing/loops.hpp"
#include "stream/film.hpp"
#include "tree/outline.hpp"

namespace hashlife {
namespace {

constexpr int kSampledSquares = 32;
constexpr int kReviewsAveraged = 6;
constexpr int kMostFilms = 6;
// Changing over sorts the whole pattern a few times, at about ten squares for each of its nodes.
constexpr std::uint64_t kPricePerNode = 40;
constexpr double kShareWorthSaving = 0.4;
constexpr std::uint64_t kWorkPerPassingPair = 2048;

}  // namespace

// A 32x32 square within `node` that is not empty.
Quad StreamChooser::random_window(Node node, const Store& store) {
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

bool StreamChooser::holds_opposing_ships(Node node, const Store& store, const Program& program) {
  if (node.level <= kLeafLevel + 1 || node.level > Motion::kHighestLevel ||
      store.children(node.level, node.id).empty())
    return false;
  Film::Traffic traffic = 0;
  for (int round = 0; round < kMostFilms; ++round) {
    std::array<Quad, Film::kMostSquares> windows;
    for (Quad& window : windows) window = random_window(node, store);
    const Film film(program, loops::leaf_array(store.leaves()), windows.data(), windows.size(), 4);
    for (std::size_t i = 0; i < windows.size(); ++i) traffic |= film.traffic(i);
    if (traffic >= Film::kDebris) return false;
    if ((traffic & traffic >> 1 & 0x55) != 0) return true;
  }
  return false;
}

void StreamChooser::review_hashlife(std::uint64_t work, std::span<const std::uint64_t> full_steps, Node root,
                                    const Store& store, const Program& program) {
  full_steps_.resize(full_steps.size());
  int opposing = 0;
  // Samples are spread evenly over the work. Those that fall on short steps count against.
  const std::uint64_t spacing = (work - last_review_) / kSampledSquares;
  std::uint64_t owed = spacing / 2;
  const auto fresh = [&](unsigned level) {
    return level < full_steps.size() ? full_steps[level] - full_steps_[level] : 0;
  };
  const auto sample_opposes = [&](unsigned level) {
    const std::size_t size = store.size(level);
    if (fresh(level) == 0) return false;
    const auto id = static_cast<Id>(size - 1 - random_() % std::min<std::uint64_t>(fresh(level), size));
    return holds_opposing_ships({level, id}, store, program);
  };
  for (unsigned level = 0; level < full_steps.size(); ++level) {
    for (owed += fresh(level); owed >= spacing; owed -= spacing) {
      // A small square is saved only as part of a larger one, for which another sample stands in.
      if (sample_opposes(level) && (level > kMergedLevel || sample_opposes(kMergedLevel + 1))) ++opposing;
    }
  }
  std::ranges::copy(full_steps, full_steps_.begin());
  share_ +=
      (static_cast<double>(opposing) / kSampledSquares - share_) / std::min(++reviews_, kReviewsAveraged);
  wasted_ += opposing * spacing;
  last_review_ = work;
  const std::uint64_t patience = opposing > 0 ? 0 : std::min(work / 4, kStreamWindow);
  next_review_ = work + std::max(kHashlifeWindow, patience);
  if (share_ <= kShareWorthSaving || wasted_ < price_) return;
  const Outline outline(store, root);
  price_ = 0;
  for (unsigned level = kLeafLevel; level <= root.level; ++level)
    price_ += kPricePerNode * outline.size(level);
  prefers_streams_ = wasted_ >= price_;
  if (prefers_streams_) next_review_ = work + std::max(kTrialWindow, price_ / 2);
}

void StreamChooser::review_streams(std::uint64_t work, std::uint64_t passing,
                                   std::span<const std::uint64_t> full_steps) {
  full_steps_.assign(full_steps.begin(), full_steps.end());
  prefers_streams_ = (passing - passing_) * kWorkPerPassingPair >= work - last_review_;
  passing_ = passing;
  last_review_ = work;
  // Ships on lanes too close to part look just like the rest, so a trial that fails is not soon repeated.
  next_review_ = work + (prefers_streams_ ? kStreamWindow : std::min(work, 8 * kStreamWindow));
  share_ = 0;
  reviews_ = 0;
  wasted_ = 0;
}

}  // namespace hashlife

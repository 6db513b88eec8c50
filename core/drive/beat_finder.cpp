#include "drive/beat_finder.hpp"

#include "tiles/trees.hpp"
#include "tree/measure.hpp"

namespace hashlife {
namespace {

constexpr unsigned kSampledLevel = 8;  // in cells
constexpr int kWatchedTiles = 3;       // each way from its middle, so that the cut edges hardly matter
constexpr unsigned kLongestBeat = 48;  // in fours of generations
constexpr int kMostBeatSamples = 48;
constexpr std::uint64_t kFewLeaves = 4096;
constexpr std::uint64_t kFirstReviewIfSmall = 1 << 18;
constexpr double kEnoughVotes = 8;

}  // namespace

// One of the newest squares, of a level that is chosen by its share of the recent work.
Node BeatFinder::recent_square(const Hashlife& engine) {
  const unsigned sampled = kSampledLevel + engine.program->shift;
  std::vector<double> work(
      std::min<std::size_t>(engine.totals().frames.size(), engine.store.top_level() + 1));
  for (std::size_t level = sampled; level < work.size(); ++level)
    work[level] = static_cast<double>(engine.totals().frames[level].stats.lookups - lookups_[level]);
  if (std::ranges::max(work) == 0) return {};
  Node node{std::discrete_distribution<unsigned>(work.begin(), work.end())(random_)};
  const std::size_t size = engine.store.size(node.level);
  node.id = static_cast<Id>(size - 1 -
                            random_() % std::min(static_cast<std::size_t>(work[node.level]) / 13 + 1, size));
  while (node.level > sampled) {
    const Quad children = engine.store.children(node.level--, node.id);
    do node.id = children[random_() % 4];
    while (node.id == 0 && !children.empty());
  }
  return node;
}

void BeatFinder::add_votes(const Hashlife& engine, Node square, Votes& votes) {
  struct Watched {
    Id tile;
    TileRows start;
    bool has_changed = false;
  };
  Tiles tiles(*engine.program, engine.store.budget());
  load_square(tiles, engine.store, square, Coding{engine.program->shift});
  std::vector<Watched> watched;
  for (Id tile = 1; tile < tiles.end(); ++tile) {
    const auto [x, y] = tiles.place(tile);
    if (std::max({x, -1 - x, y, -1 - y}) < kWatchedTiles && !tiles.is_empty(tile))
      watched.push_back({tile, *tiles.rows(tile)});
  }
  std::vector<std::uint64_t> beats;
  for (unsigned time = 1; time <= kLongestBeat && !watched.empty(); ++time) {
    tiles.step(2);
    tiles.step(2);
    for (Watched& one : watched) one.has_changed = one.has_changed || *tiles.rows(one.tile) != one.start;
    std::erase_if(watched, [&](const Watched& one) {
      if (one.has_changed && *tiles.rows(one.tile) == one.start)
        beats.push_back(time >> std::countr_zero(time));
      return one.has_changed ? *tiles.rows(one.tile) == one.start : time == kLongestBeat / 4;
    });
  }
  beats.resize(beats.size() + watched.size());
  for (const std::uint64_t beat : beats) votes[beat] += 1 / static_cast<double>(beats.size());
}

void BeatFinder::review(Hashlife& engine, Node pattern) {
  if (engine.work().total < next_review_ || !Tiles::can_run(engine.program->rule)) return;
  next_review_ = engine.work().total + std::min<std::uint64_t>(engine.work().total, std::uint64_t{1} << 24);
  // A wrong beat costs the memo, and a small pattern is usually done before a right one could repay that.
  if (engine.work().total < kFirstReviewIfSmall &&
      count_leaves(engine.store, pattern, kFewLeaves) < kFewLeaves)
    return;
  engine.inspect([&] { measure(engine); });
}

void BeatFinder::measure(const Hashlife& engine) {
  lookups_.resize(engine.totals().frames.size());
  Votes votes;
  double cast = 0;
  try {
    for (int i = 0; i < kMostBeatSamples && cast < kEnoughVotes && votes[0] < kEnoughVotes / 2; ++i) {
      if (const Node square = recent_square(engine); square.id != 0) add_votes(engine, square, votes);
      cast = 0;
      for (const auto& [beat, share] : votes) cast += share;
    }
  } catch (const MemoryError&) {
    return;
  }
  std::ranges::transform(engine.totals().frames, lookups_.begin(),
                         [](const Frame& frame) { return frame.stats.lookups; });
  if (cast < kEnoughVotes / 2) return;
  // A period that divides the beat is in step with it too.
  const auto support = [&](std::uint64_t candidate) {
    double sum = 0;
    for (const auto& [beat, share] : votes) sum += beat > 1 && candidate % beat == 0 ? share : 0;
    return sum / cast;
  };
  // A change forgets most of the memo, so it takes less to keep a beat than to start one.
  if (support(beat_) > 0.4) return;
  votes.erase(0);
  beat_ = 1;
  for (const auto& [beat, share] : votes) {
    if (beat_ == 1 && support(beat) > 0.75) beat_ = beat;
  }
}

}  // namespace hashlife

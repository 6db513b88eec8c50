#include "metacell/lattice.hpp"

#include <numeric>

#include "hashing/steppers.hpp"
#include "metacell/cuts.hpp"
#include "tree/edit.hpp"
#include "tree/regrow.hpp"
#include "tree/root.hpp"
#include "tree/sample.hpp"

namespace hashlife::metacell {
namespace {

constexpr unsigned kHighestTileLevel = 20;
constexpr unsigned kStartsTried = 3;
constexpr int kDescents = 256;
constexpr std::size_t kTilesTimed = 3;
constexpr std::uint64_t kMostWorkOnATile = std::uint64_t{1} << 22;

// A plane that is filled with one tile.
class TileField {
 public:
  TileField(Hashlife& engine, const std::function<bool()>& should_stop)
      : engine_(engine), should_stop_(should_stop), unit_(engine.program->rule.strobes() ? 2 : 1) {}

  std::optional<std::uint64_t> period(Root tile) const {
    // Long strides alone are cheap, and find the periods of most machines.
    const std::uint64_t stride = std::uint64_t{1} << (tile->level - engine_.program->tick_shift - 2);
    using Round = std::array<std::uint64_t, 3>;
    for (const auto& [length, strides, singles] :
         {Round{16, 16, 16}, Round{stride, 256, 0}, Round{256, 256, 256}, Round{1024, 1024, 1024},
          Round{4096, 4096, 4096}}) {
      if (const std::uint64_t multiple = repeat_within(tile, length, strides, singles))
        return unit_ * least_period(tile, multiple);
    }
    return std::nullopt;
  }

 private:
  Root stepped(const Root& tile, std::uint64_t units) const {
    if (should_stop_()) throw Sharing::Stopped();
    Store& store = engine_.store;
    Leap leap(engine_, plain_recursion(*engine_.program), units * unit_, false, should_stop_);
    const auto top = static_cast<unsigned>(leap.plan.top_level(tile->level));
    Root later;
    leap.run(top, [&] {
      Id id = tile->id;
      for (unsigned level = tile->level + 1; level < top; ++level) id = store.make(level, {id, id, id, id});
      leap.solve(top, Pace::kRemainder, std::array{Quad{id, id, id, id}}, &id);
      later = store.hold({tile->level, descendant(store, {top - 1, id}, top - 1 - tile->level, 0, 0)});
    });
    return later;
  }

  // Any period up to `length` times `strides` shows, or a multiple of it, if there are `length` single steps.
  // The strides come first, to let the field settle. 0 if none shows.
  std::uint64_t repeat_within(Root& tile, std::uint64_t length, std::uint64_t strides,
                              std::uint64_t singles) const {
    std::vector<std::pair<Root, std::uint64_t>> seen;
    for (std::uint64_t time = 0; seen.size() < strides + singles;) {
      for (const auto& [earlier, then] : seen) {
        if (*earlier == *tile) return time - then;
      }
      const std::uint64_t step = seen.size() < strides ? length : 1;
      seen.emplace_back(tile, time);
      tile = stepped(tile, step);
      time += step;
    }
    return 0;
  }

  std::uint64_t least_period(const Root& tile, std::uint64_t period) const {
    for (std::uint64_t prime = 2, left = period; left > 1; ++prime) {
      if (prime * prime > left) prime = left;
      for (bool may_divide = true; left % prime == 0; left /= prime) {
        if (!may_divide) continue;
        const Root sooner = stepped(tile, period / prime);
        may_divide = *sooner == *tile;
        if (may_divide) period /= prime;
      }
    }
    return period;
  }

  Hashlife& engine_;
  const std::function<bool()>& should_stop_;
  std::uint64_t unit_;  // in generations
};

// The commonest first, but before all others those that stand among copies of themselves.
std::vector<Root> common_tiles(Store& store, Node root, unsigned level) {
  std::map<Id, std::pair<double, double>> counts;
  for (const auto& [nodes, count] : windows_at(store, padded(store, root, level + 1), level)) {
    if (nodes[kNW] == 0) continue;
    counts[nodes[kNW]].first += std::ranges::count(nodes.child, nodes[kNW]) == 4 ? count : 0;
    counts[nodes[kNW]].second += count;
  }
  std::vector<Root> tiles;
  while (!counts.empty() && tiles.size() < kTilesTimed) {
    const auto most = std::ranges::max_element(counts, {}, [](const auto& tile) { return tile.second; });
    tiles.push_back(store.hold({level, most->first}));
    counts.erase(most);
  }
  return tiles;
}

// The first tile with a long period gives it. Failing that, any common multiple within the time that light
// takes to cross a tile is as good as another.
std::optional<std::uint64_t> machine_period(Hashlife& engine, const Root& aligned, unsigned level,
                                            const std::function<bool()>& should_stop) {
  const std::vector<Root> tiles =
      retrying(engine.store, [&] { return common_tiles(engine.store, *aligned, level); });
  const std::uint64_t crossing = std::uint64_t{1} << (level - engine.program->tick_shift);
  std::uint64_t common = 1;
  for (const Root& tile : tiles) {
    const std::optional<std::uint64_t> period = field_period(engine, tile, kMostWorkOnATile, should_stop);
    if (!period && tile == tiles.front()) return std::nullopt;
    if (period >= crossing) return period;
    common = std::lcm(common, period.value_or(1));
  }
  return std::max(common, crossing / common * common);
}

}  // namespace

std::optional<Sighting> sight_tiles(const Store& store, Node root, const Program& program) {
  const unsigned least = least_tile_level(program);
  const unsigned end = std::min(root.level, kHighestTileLevel + 1);
  if (root.id == 0 || least >= end) return std::nullopt;
  std::vector<int> equals(end);
  std::vector<double> tiles(end);
  std::minstd_rand random;
  for (int i = 0; i < kDescents; ++i) {
    const Descent way(store, root, random);
    for (unsigned level = least; level < end; ++level) {
      const unsigned depth = level - kLeafLevel;
      const auto is_equal_at = [&](std::uint64_t x, std::uint64_t y) {
        return descendant(store, {level + 1, way.ids[level + 1]}, depth + 1, x, y) == way.ids[kLeafLevel];
      };
      const std::uint64_t side = std::uint64_t{1} << depth;
      equals[level] += is_equal_at(way.x ^ side, way.y) || is_equal_at(way.x, way.y ^ side) ? 1 : 0;
      tiles[level] += way.squares[level] / kDescents;
    }
  }
  const int most = std::ranges::max(equals);
  if (most < kDescents / 4) return std::nullopt;
  const auto level = static_cast<unsigned>(
      std::ranges::find_if(equals, [&](int count) { return 2 * count >= most; }) - equals.begin());
  return Sighting{level, tiles[level]};
}

std::optional<std::uint64_t> field_period(Hashlife& engine, Root tile, std::uint64_t most_work,
                                          const std::function<bool()>& should_stop) {
  const std::uint64_t last_work = engine.work().total + most_work;
  bool is_exhausted = false;
  const std::function<bool()> stop = [&] {
    return should_stop() || (is_exhausted = engine.work().total > last_work);
  };
  try {
    return TileField(engine, stop).period(std::move(tile));
  } catch (const Sharing::Stopped&) {
    if (!is_exhausted) throw;
    return std::nullopt;
  }
}

std::optional<Lattice> find_lattice(Hashlife& engine, const Moment& pattern, unsigned attempt,
                                    const std::function<bool()>& should_stop) {
  Store& store = engine.store;
  const std::optional<Sighting> tiles = sight_tiles(store, *pattern.root, *engine.program);
  if (!tiles) return std::nullopt;
  attempt %= kStartsTried + 1;
  const unsigned level = tiles->level + attempt / kStartsTried;
  const auto cut = [&](const Root& root) {
    return retrying(store, [&] { return best_cut(store, *root, level); });
  };
  const Point offset = cut(pattern.root);
  const Root aligned = retrying(store, [&] { return store.hold(shifted(store, *pattern.root, -offset)); });
  const std::optional<std::uint64_t> period = machine_period(engine, aligned, level, should_stop);
  if (!period) return std::nullopt;
  const std::uint64_t start = *period * (attempt % kStartsTried) / kStartsTried / 2 * 2;
  const BigInt lead = (start - pattern.generation) % *period;
  if (lead.is_zero()) return Lattice{level, offset, *period, start};
  const Root at_start = leap_plainly(engine, pattern, lead, should_stop);
  if (!at_start) throw Sharing::Stopped();
  return Lattice{level, cut(at_start), *period, start};
}

}  // namespace hashlife::metacell

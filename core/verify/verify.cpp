// A spot check rests on the light cone: a window's cells n generations on depend only on the cells within n
// of it now. So the plain stepper can check a window of any pattern over a short stretch. Each sample takes
// both ends of its stretch by separate jumps from the start, so a long jump that goes wrong does not agree
// with itself.

#include "hashlife/verify.hpp"

#include <random>

#include "base/stopwatch.hpp"
#include "pattern/access.hpp"
#include "pattern/describe.hpp"
#include "plain/plain.hpp"
#include "tree/root.hpp"

namespace hashlife {
namespace {

using CellList = std::vector<Cell>;

constexpr int kWindowSide = 64;
constexpr int kStretch = 37;  // odd, and longer than two steps of the largest base case
constexpr int kWindowsPerSample = 8;

std::optional<Mismatch> first_difference(const CellList& plain, const CellList& other,
                                         const BigInt& generation) {
  const auto [in_plain, in_other] = std::ranges::mismatch(plain, other);
  if (in_plain == plain.end() && in_other == other.end()) return std::nullopt;
  const bool plain_first = in_other == other.end() || (in_plain != plain.end() && *in_plain < *in_other);
  const Point& place = plain_first ? in_plain->place : in_other->place;
  const unsigned plain_state = in_plain != plain.end() && in_plain->place == place ? in_plain->state : 0;
  const unsigned other_state = in_other != other.end() && in_other->place == place ? in_other->state : 0;
  return Mismatch{generation, place, plain_state, other_state};
}

CellList inside(CellList cells, const Rect& window) {
  std::erase_if(cells, [&](const Cell& cell) { return !window.contains(cell.place); });
  return cells;
}

// A random live cell, found by walking down the tree.
Point random_cell(const Pattern& pattern, std::mt19937_64& random) {
  return with_store(pattern, [&](Store& store) {
    Node node = root_of(pattern);
    Point corner = root_corner(node.level);
    for (; node.level > kLeafLevel; --node.level) {
      const Quad children = store.children(node.level, node.id);
      std::size_t q = random() % 4;
      while (children[q] == 0) q = random() % 4;
      corner = corner + Point{BigInt(q % 2) << (node.level - 1), BigInt(q / 2) << (node.level - 1)};
      node.id = children[q];
    }
    const Leaf leaf = store.leaf(node.id);
    std::size_t y = random() % kLeafSide;
    while (leaf.rows[y] == 0) y = random() % kLeafSide;
    return corner + Point{std::countr_zero(leaf.rows[y]), y};
  });
}

class Verifier {
 public:
  Verifier(const Pattern& start, const VerifyOptions& options)
      : start_(start), options_(options), random_(options.seed) {}

  Verdict every_cell(const BigInt& generations) const {
    const CellList claimed = (options_.against ? *options_.against : engine(generations)).state_cells();
    const CellList expected = plain(start_.state_cells(), start_.generation(), generations, true);
    const auto mismatch = first_difference(expected, claimed, start_.generation() + generations);
    if (!mismatch || options_.against) return {mismatch, {}};
    return {earliest(start_.state_cells(), 0, generations, std::nullopt).value_or(*mismatch), {}};
  }

  Verdict spot(const BigInt& generations) {
    // The light cone widens by the range in each generation.
    const BigInt stretch = std::min<BigInt>(generations, kStretch / start_.rule().range() | 1U);
    SpotCoverage coverage{0, 0, 0, kWindowSide, stretch};
    BigInt previous = -1;
    for (unsigned sample = 0; sample < std::max(options_.samples, 1U); ++sample) {
      const BigInt from = sample_time(sample, generations - stretch);
      if (from <= previous) continue;
      previous = from;
      const bool is_claim = options_.against && from + stretch == generations;
      const Pattern before = engine(from);
      const Pattern after = is_claim ? *options_.against : engine(from + stretch);
      ++coverage.samples;
      CellList cone;
      CellList stepped;
      for (const Rect& window :
           windows(before, after, is_claim ? engine(generations) ^ after : after ^ before)) {
        // A small pattern lies whole in the cone of every window.
        if (CellList own = light_cone(before, window, stretch * start_.rule().range()); own != cone) {
          cone = std::move(own);
          stepped = plain(cone, start_.generation() + from, stretch, false);
        }
        const CellList expected = inside(stepped, window);
        ++coverage.windows;
        coverage.live_cells += expected.size();
        if (auto mismatch = first_difference(expected, after.cropped(window).state_cells(),
                                             start_.generation() + from + stretch)) {
          return {is_claim ? mismatch : earliest(cone, from, from + stretch, window).value_or(*mismatch),
                  coverage};
        }
      }
    }
    return {{}, coverage};
  }

 private:
  Pattern engine(const BigInt& generations) const {
    return options_.advance ? options_.advance(start_, generations) : start_.advance(generations);
  }

  CellList plain(CellList cells, BigInt generation, const BigInt& generations, bool report) const {
    std::size_t unreported = 0;
    for (const BigInt end = generation + generations; generation < end && !cells.empty(); generation += 1) {
      check_stop(start_);
      cells = plain_step_states(cells, start_.rule(), generation, [&] { check_stop(start_); });
      unreported += cells.size();
      if (report && options_.control.reached && unreported > 1'000'000) {
        options_.control.reached(with_cells(start_, cells).with_generation(generation + 1));
        unreported = 0;
      }
    }
    return cells;
  }

  // Steps `cells` from `from` to `to`, counted from the start, comparing each generation with a jump of its
  // own.
  std::optional<Mismatch> earliest(CellList cells, BigInt from, const BigInt& to,
                                   const std::optional<Rect>& window) const {
    for (; from < to; from += 1) {
      cells = plain(std::move(cells), start_.generation() + from, 1, false);
      const Pattern jumped = engine(from + 1);
      const BigInt generation = start_.generation() + from + 1;
      if (auto mismatch = window ? first_difference(inside(cells, *window),
                                                    jumped.cropped(*window).state_cells(), generation)
                                 : first_difference(cells, jumped.state_cells(), generation)) {
        return mismatch;
      }
    }
    return std::nullopt;
  }

  // The first sample is at the start and the last at the end; the others are at random within equal parts.
  BigInt sample_time(unsigned sample, const BigInt& last) {
    if (sample + 1 >= options_.samples) return last;
    if (sample == 0) return 0;
    BigInt noise;
    for (std::size_t bits = 0; bits <= last.bit_length(); bits += 64) noise = (noise << 64) + random_();
    const BigInt part = last / (options_.samples - 2);
    return part * (sample - 1) + noise % (part + 1);
  }

  // Most windows go where `busy` has cells; the rest anywhere, to catch what should have changed and did not.
  std::vector<Rect> windows(const Pattern& before, const Pattern& after, const Pattern& busy) {
    std::vector<Rect> found;
    for (int i = 0; i < kWindowsPerSample; ++i) {
      const Pattern& source = i == 1 ? before : i == 2 || busy.empty() ? after : busy;
      if (source.empty()) continue;
      const Point cell = random_cell(source.occupied(), random_);
      const Rect window{cell.x - kWindowSide / 2, cell.y - kWindowSide / 2, kWindowSide, kWindowSide};
      if (std::ranges::find(found, window) == found.end()) found.push_back(window);
    }
    return found;
  }

  // The cells that can reach the window. Where that crosses an edge of a grid, all cells near any edge may.
  CellList light_cone(const Pattern& pattern, const Rect& window, const BigInt& distance) const {
    const Rect reach = window.grown(distance);
    const Grid& grid = start_.rule().grid();
    Pattern cone = pattern.cropped(reach);
    if (grid.shape != Grid::Shape::kPlane && !grid.area(reach).contains(reach)) {
      const Rect all = pattern.extent().value_or(reach).joined(reach).grown(distance);
      cone = cone | (pattern - pattern.cropped(grid.area(all).grown(-distance)));
    }
    return cone.state_cells();
  }

  const Pattern& start_;
  const VerifyOptions& options_;
  std::mt19937_64 random_;
};

}  // namespace

Verdict verify(const Pattern& start, const BigInt& generations, const VerifyOptions& options) {
  if (generations.is_negative())
    throw InputError("cannot run backwards: " + generations.to_string() + " generations");
  VerifyOptions own = options;
  if (own.against) own.against = start.universe().adopt(*own.against);
  const Access access(start, options.control);
  // At about three million cells a second, this is most of an hour.
  constexpr std::int64_t kMostPlainWork = 10'000'000'000;
  const std::int64_t side = 2 * std::int64_t{start.rule().range()} + 1;
  const std::int64_t work_of_cell = 1 + side * side / 128;
  if (!options.time_limit && !options.spot &&
      start.advance(generations).occupied().population() * generations * work_of_cell > kMostPlainWork) {
    throw InputError(
        "the plain stepper would take hours or more over this jump: check it with --spot (spot=True), or "
        "give a time limit");
  }
  Verifier verifier(start, own);
  const StopScope limit(start.universe(), [&, clock = Stopwatch()] {
    return own.time_limit && clock.seconds() >= *own.time_limit;
  });
  return options.spot ? verifier.spot(generations) : verifier.every_cell(generations);
}

DESCRIBE(Mismatch, {"Mismatch", "A cell on which the plain stepper disagrees.", Description::kTuple},
         {{"generation", GET(it.generation)},
          {"cell", GET(it.cell)},
          {"plain_state", GET(it.plain_state)},
          {"other_state", GET(it.other_state)}})

DESCRIBE(SpotCoverage, {"Coverage", "What a spot check covered.", Description::kTuple},
         {{"samples", GET(it.samples), "points in time"},
          {"windows", GET(it.windows)},
          {"live_cells", GET(it.live_cells)},
          {"window_side", GET(it.window_side)},
          {"generations_each", GET(it.generations_each)}})

DESCRIBE(Verdict, {"Verdict", "The result of `Pattern.verify`."},
         {{"/mismatch", GET(it.mismatch)},
          {"/coverage", GET(it.coverage), "None if every cell was compared"}})

}  // namespace hashlife

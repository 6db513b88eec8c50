#include "identify/tape.hpp"

#include "base/bisect.hpp"
#include "hashlife/compare.hpp"
#include "pattern/access.hpp"
#include "pattern/placing.hpp"

namespace hashlife {
namespace {

constexpr int kShortestTape = 1 << 14;
constexpr int kMostTapeCells = 500'000;
constexpr std::size_t kMostCopies = 16;

// The cells of a window that move with one of its ships, in each of that ship's phases.
struct Stretch {
  BigInt generation;
  Point step;  // in a period
  std::vector<std::vector<Point>> phases;
};

std::optional<Stretch> stretch_round(const Pattern& pattern, const Point& cell) {
  constexpr int kLongestPeriod = 8;
  constexpr std::size_t kFewestCells = 60;
  const Rect spot{cell.x, cell.y, 1, 1};
  const Pattern ship = pattern.cropped(spot.grown(6));
  std::optional<Period> motion;
  for (int period = 1; period <= kLongestPeriod && !motion; ++period) motion = check_period(ship, period);
  if (!motion || motion->displacement == Point{}) return std::nullopt;
  Stretch stretch{pattern.generation(), motion->displacement, {}};
  const Rect window = spot.grown(512);
  Pattern near = pattern.cropped(window.grown(4 * kLongestPeriod));
  for (; stretch.phases.size() < motion->period; near = near.advance(1)) {
    const Pattern later = near.advance(motion->period).shifted(-stretch.step);
    stretch.phases.push_back((near & later).cropped(window).cells());
    if (stretch.phases.back().size() < kFewestCells) return std::nullopt;
  }
  return stretch;
}

// For each copy of a stretch on its lane, how many generations it is behind the stretch itself. A regular
// stream has very many, and only a few are listed.
std::vector<BigInt> lags_of(const Stretch& stretch, const std::vector<Point>& cells,
                            const BigInt& generation) {
  const Point& step = stretch.step;
  std::vector<BigInt> lags;
  for (std::size_t time = 0; time < stretch.phases.size(); ++time) {
    const std::vector<Point>& phase = stretch.phases[time];
    for (const Point& cell : cells) {
      if (lags.size() == kMostCopies) return lags;
      const Point shift = cell - phase[0];
      if (shift.x * step.y != shift.y * step.x) continue;
      const BigInt laps = step.x.is_zero() ? shift.y / step.y : shift.x / step.x;
      const auto is_there = [&](const Point& own) { return std::ranges::binary_search(cells, own + shift); };
      if (scaled(step, laps) == shift && std::ranges::all_of(phase, is_there))
        lags.push_back(generation - stretch.generation - laps * stretch.phases.size() - time);
    }
  }
  return lags;
}

std::vector<Stretch> unique_stretches(const Pattern& pattern, const std::vector<Point>& cells) {
  constexpr std::size_t kTries = 8;
  std::vector<Stretch> stretches;
  for (std::size_t i = 0; i < kTries && !cells.empty(); ++i) {
    check_stop(pattern);
    std::optional<Stretch> stretch = stretch_round(pattern, cells[cells.size() * (2 * i + 1) / (2 * kTries)]);
    if (stretch && lags_of(*stretch, cells, pattern.generation()).size() == 1)
      stretches.push_back(std::move(*stretch));
  }
  return stretches;
}

Reservation room_for_cells(const Pattern& pattern) {
  return with_store(pattern, [&](Store& store) {
    return Reservation(store.budget(), pattern.population().low_bits() * sizeof(Point));
  });
}

}  // namespace

bool has_tape(const Pattern& pattern) {
  const Rule& rule = pattern.rule();
  if (rule.many_states() || rule.strobes() || rule.grid().bounded() || span_of(pattern) < kShortestTape ||
      pattern.population() > kMostTapeCells)
    return false;
  const Reservation listed = room_for_cells(pattern);
  return !unique_stretches(pattern, pattern.cells()).empty();
}

std::optional<BigInt> tape_period(const Pattern& start, const BigInt& most,
                                  const std::function<bool(const Pattern&)>& is_over) {
  constexpr std::size_t kVotes = 4;
  // A stretch stays on one lane for longer than this.
  const BigInt stride = BigInt::power_of_two(span_of(start).bit_length() - 2);
  std::vector<Stretch> stretches;
  std::map<BigInt, std::size_t> votes;
  std::optional<Pattern> machinery;
  std::size_t looks = 0;
  for (Pattern now = start;
       now.generation() - start.generation() <= most && now.population() <= kMostTapeCells;
       now = now.advance(stride)) {
    if (!machinery && now.generation() != start.generation()) machinery = start & now;
    if (machinery && (*machinery & now).population() * 2 <= machinery->population()) break;
    if (std::has_single_bit(looks++) && is_over(now)) break;
    const Reservation listed = room_for_cells(now);
    const std::vector<Point> cells = now.cells();
    for (const Stretch& stretch : stretches) {
      check_stop(now);
      for (const BigInt& lag : lags_of(stretch, cells, now.generation())) {
        if (lag > 0 && ++votes[lag] == kVotes) return lag;
      }
    }
    std::ranges::move(unique_stretches(now, cells), std::back_inserter(stretches));
  }
  return std::nullopt;
}

std::optional<Period> ship_made_in(const Pattern& start, const BigInt& period) {
  constexpr std::size_t kMostPeriods = 4;
  const std::size_t looks = gcd(period, 4).low_bits();  // in a period
  std::deque<Pattern> past{start};
  std::vector<Pattern> additions;
  for (std::size_t look = 0; look < kMostPeriods * looks; ++look) {
    past.push_back(past.back().advance(period / looks));
    if (past.size() <= looks) continue;
    const Pattern added = past.back() - past.front();
    const bool is_back = (past.front() - past.back()).empty();
    past.pop_front();
    if (!is_back) continue;
    for (const Pattern& earlier : additions) {
      const std::optional<Move> move = find_move(earlier, added, UpTo::kShift);
      if (move && move->shift != Point{})
        return Period{added.generation() - earlier.generation(), move->shift, earlier};
    }
    if (added.empty()) break;
    additions.push_back(added);
  }
  return std::nullopt;
}

}  // namespace hashlife

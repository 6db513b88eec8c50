// Anything periodic can be run backwards by running it forwards and moving it back. A pattern may be parted
// into periodic objects in more than one way, so each way is tried until one gives a pattern that really
// leads to this one.

#include "hashlife/rewind.hpp"

#include <numeric>

#include "ash/closed_up.hpp"
#include "base/bisect.hpp"
#include "hashlife/algebra.hpp"
#include "hashlife/period.hpp"
#include "hashlife/split.hpp"
#include "pattern/access.hpp"
#include "pattern/placing.hpp"
#include "pattern/two_state.hpp"

namespace hashlife {
namespace {

constexpr int kQuickPeriodSearch = 512;

// None unless it is periodic as it stands.
std::optional<Period> own_period(const Pattern& pattern, const BigInt& most) {
  std::optional<Period> found = find_period(pattern, most);
  return found && found->first.generation() == pattern.generation() ? found : std::nullopt;
}

// `ago` may be negative.
Pattern as_it_was(const Period& object, const BigInt& ago) {
  const BigInt laps = (ago + object.period - 1) / object.period;
  return jumped(object.first, laps * object.period - ago).shifted(-scaled(object.displacement, laps));
}

// The ships as they stand, and where their own motions put them earlier.
std::pair<Pattern, Pattern> ships_now_and_then(const Pattern& pattern, const BigInt& ago) {
  return with_settler(pattern, [&](Settler& settler) {
    std::vector<Group<BigInt>> ships = standing_groups(settler, pattern);
    std::erase_if(ships, [](const Group<BigInt>& group) { return group.shape->travel == 0; });
    return std::pair(pattern_of(ships, 0, pattern), pattern_of(ships, -ago, pattern));
  });
}

// Adds each object of `rest` as it was. None unless all are periodic.
std::optional<Pattern> with_objects_of(Pattern earlier, const Pattern& rest, const BigInt& ago) {
  for (const Piece& piece : split(rest)) {
    if (!piece.period) return std::nullopt;
    check_stop(rest);
    earlier = earlier | as_it_was({*piece.period, piece.displacement, piece.pattern}, ago);
  }
  return earlier;
}

Period motion_of(const Pattern& ship) {
  std::optional<Period> motion = own_period(unmarked(ship), kDefaultMostPeriod);
  if (!motion || motion->displacement == Point{})
    throw InputError("a stream is made of copies of a spaceship");
  if (ship.rule().strobes())
    throw InputError("a stream needs a steady background, and this rule's alternates");
  return std::move(*motion);
}

Pattern stream_with(const Period& ship, std::span<const BigInt> gaps) {
  Pattern stream = ship.first.cropped({});
  BigInt lag = 0;
  bool overlaps = false;
  for (const BigInt& gap : gaps) {
    check_stop(stream);
    if (gap < 0 && !stream.empty()) throw InputError("only the first gap of a stream may be negative");
    const Pattern copy = as_it_was(ship, lag += gap);
    overlaps = overlaps || !(stream & copy).empty();
    stream = stream | copy;
  }
  if (overlaps || jumped(stream, ship.period) != stream.shifted(ship.displacement))
    throw InputError("the ships of the stream are too close to fly");
  return stream;
}

}  // namespace

std::optional<Pattern> rewind(const Pattern& pattern, const BigInt& generations, const Control& control) {
  const Access access(pattern, control);
  if (generations < 0) throw InputError("cannot rewind by a negative number of generations");
  const Pattern now = unmarked(pattern);
  const BigInt then = now.generation() - generations;
  const Pattern blank = now.cropped({}).with_generation(
      then >= 0 ? then : BigInt(now.rule().strobes() && then.is_odd() ? 1 : 0));
  if (const std::optional<Period> whole = own_period(now, kQuickPeriodSearch))
    return blank | as_it_was(*whole, generations);
  bool is_periodic = false;
  if (has_objects(now)) {
    const auto leads_here = [&](const std::optional<Pattern>& earlier) {
      is_periodic = is_periodic || earlier.has_value();
      return earlier && jumped(*earlier, generations) == now;
    };
    // Ships are picked out first, since they may be about to hit.
    const auto [ships, earlier_ships] = ships_now_and_then(now, generations);
    std::optional<Pattern> earlier = with_objects_of(blank | earlier_ships, now - ships, generations);
    if (leads_here(earlier)) return earlier;
    earlier = with_objects_of(blank, now, generations);
    if (leads_here(earlier)) return earlier;
  }
  // Objects that would have met may be one machine, like a glider in a loop.
  if (const std::optional<Period> whole = own_period(now, kDefaultMostPeriod))
    return blank | as_it_was(*whole, generations);
  if (is_periodic) return std::nullopt;
  throw InputError("only a periodic pattern, or separate periodic objects, can be run backwards");
}

Pattern ship_stream(const Pattern& ship, std::span<const BigInt> gaps, const Control& control) {
  const Access access(ship, control);
  return stream_with(motion_of(ship), gaps);
}

std::vector<BigInt> stream_gaps(const Pattern& stream, const Pattern& ship, const Control& control) {
  const Pattern own = stream.universe().adopt(ship);
  const Access access(stream, control);
  const Period motion = motion_of(own);
  const Point& step = motion.displacement;
  std::vector<BigInt> lags;
  // The first cell that is left is the first of some ship. Of the phases that fit there, the fullest is it.
  for (Pattern rest = unmarked(stream); !rest.empty();) {
    const Point first = first_cell(rest);
    Pattern fullest = rest.cropped({});
    BigInt lag;
    Pattern phase = motion.first;
    for (BigInt time = 0; time < motion.period; time += 1, phase = jumped(phase, 1)) {
      access.budget().check();
      const Point shift = first - first_cell(phase);
      const BigInt laps = step.x.is_zero() ? shift.y / step.y : shift.x / step.x;
      if (scaled(step, laps) != shift || phase.population() <= fullest.population() ||
          !is_subset(phase.shifted(shift), rest))
        continue;
      fullest = phase.shifted(shift);
      lag = -(laps * motion.period + time);
    }
    if (fullest.empty()) throw InputError("the stream has cells that are not of such a ship on its lane");
    lags.push_back(lag);
    rest = rest - fullest;
  }
  std::ranges::sort(lags);
  std::adjacent_difference(lags.begin(), lags.end(), lags.begin());
  stream_with(motion, lags);  // refuses ships that are too close
  return lags;
}

}  // namespace hashlife

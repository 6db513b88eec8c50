#include "events/recurrence.hpp"

#include "pattern/access.hpp"
#include "pattern/two_state.hpp"
#include "period/regime_watch.hpp"

namespace hashlife {
namespace {

// The steps after which `box` is past `window`, and only goes further.
BigInt steps_to_pass(const Rect& box, const Point& step, const Rect& window) {
  std::vector<BigInt> ways;
  const auto along = [&](const BigInt& speed, const BigInt& forwards, const BigInt& backwards) {
    if (!speed.is_zero()) ways.push_back((speed > 0 ? forwards : backwards) / speed.abs() + 1);
  };
  along(step.x, window.right() - box.x, box.right() - window.x);
  along(step.y, window.bottom() - box.y, box.bottom() - window.y);
  return std::max<BigInt>(std::ranges::min(ways), 0);
}

std::optional<Recurrence> recurrence_in(const Pattern& start, const Condition& condition, const BigInt& most,
                                        RegimeWatch& watch) {
  const bool has_window = condition.has_window();
  // What is further off than this at the ends of a period neither affects the window nor is within it
  // meanwhile.
  const auto reach = [&](const BigInt& period) {
    return condition.window.grown(period * 2 * start.rule().range());
  };
  if (const std::optional<Period> found = follow_course(start, most, watch)) {
    if (condition.kind == Condition::Kind::kRepeats) return std::nullopt;
    const BigInt laps =
        has_window && found->displacement != Point{}
            ? steps_to_pass(extent_or_none(found->first), found->displacement, reach(found->period))
            : 0;
    return Recurrence{found->first.generation() + laps * found->period, found->period};
  }
  std::optional<Regime> regime = watch.regime();
  if (!regime) return std::nullopt;
  if (condition.kind == Condition::Kind::kRepeats) return Recurrence{start.generation(), 1};
  if (!has_window) return std::nullopt;
  if (regime->centre != Point{}) {
    regime = propose_regime(regime->start, regime->period, Point{});
    if (!regime || !prove_regime(*regime)) return std::nullopt;
  }
  BigInt laps = regime->periods;
  for (const Tip& tip : regime->tips)
    laps = std::max(laps, steps_to_pass(extent_or_none(tip.cells), tip.travel, reach(regime->period)));
  return Recurrence{regime->start.generation() + laps * regime->period, regime->period};
}

}  // namespace

std::optional<Recurrence> find_recurrence(const Pattern& start, const Condition& condition,
                                          const BigInt& most, std::uint64_t most_work) {
  const Pattern cells = unmarked(start);
  RegimeWatch watch(cells, start.generation() + most);
  const Access outer(start);
  const std::uint64_t before = outer.work();
  const std::function<bool()> is_exhausted = [&] { return outer.work() - before + watch.work() > most_work; };
  try {
    const Access limited(start.universe(), is_exhausted);
    return recurrence_in(cells, condition, most, watch);
  } catch (const Cancelled&) {
    if (!is_exhausted()) throw;
  } catch (const MemoryError&) {
    return std::nullopt;  // the search itself may still fit
  }
  return std::nullopt;
}

}  // namespace hashlife

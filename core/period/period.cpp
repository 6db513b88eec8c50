// A period P is found in about 4 sqrt(P) jumps. Each round takes m single steps and then m steps of m, and
// remembers a fingerprint of every pattern that it sees; if the pattern is periodic by then and P is at most
// m^2, one of the long steps lands on the phase of one of the single steps. m doubles each round.
//
// A fingerprint only proposes. The repeat is confirmed on the trees, and its length divided by each prime
// factor for as long as the pattern still comes back.
//
// A machine of metacells nearly always has a multiple of their period, so those are tried first.

#include "hashlife/period.hpp"

#include "base/bisect.hpp"
#include "hashlife/object_names.hpp"
#include "metacell/lattice.hpp"
#include "pattern/access.hpp"
#include "pattern/two_state.hpp"
#include "period/primes.hpp"
#include "period/regime_watch.hpp"

namespace hashlife {
namespace {

// The corner of the bounds, along the axes on which a pattern is free to move.
Point anchor(const Pattern& pattern) {
  const Grid& grid = pattern.rule().grid();
  const Rect box = pattern.extent().value_or(Rect{});
  // Triangles keep pointing the same way only if dx + dy is even.
  const int stagger = pattern.rule().is_triangular() && (box.x + box.y).is_odd() ? 1 : 0;
  return {grid.width.is_zero() ? box.x - stagger : 0, grid.height.is_zero() ? box.y : 0};
}

bool background(const Pattern& pattern) { return pattern.rule().background(pattern.generation()); }

using Fingerprint = std::pair<std::array<std::uint64_t, 2>, bool>;

Fingerprint fingerprint(const Pattern& pattern) {
  return {Access::digest(pattern).moved(-anchor(pattern)).sums, background(pattern)};
}

bool is_repeat(const Pattern& before, const Pattern& after) {
  return fingerprint(before) == fingerprint(after) && before.shifted(anchor(after) - anchor(before)) == after;
}

// `later` is a confirmed repeat of `periodic`.
Period least_period(const Pattern& periodic, Pattern later) {
  BigInt period = later.generation() - periodic.generation();
  for (const BigInt& prime : prime_factors(period, Access(periodic).budget())) {
    while ((period % prime).is_zero()) {
      const Pattern sooner = jumped(periodic, period / prime);
      if (!is_repeat(periodic, sooner)) break;
      period = period / prime;
      later = sooner;
    }
  }
  return {period, anchor(later) - anchor(periodic), periodic};
}

// The period of a pattern's tiles, if it seems to be made of metacells.
std::optional<BigInt> metacell_period(const Pattern& pattern) {
  const Access access(pattern);
  if (pattern.rule().many_states() || pattern.rule().grid().bounded() ||
      access.engine() == EngineKind::kPlain)
    return std::nullopt;
  const auto lattice = metacell::find_lattice(access.hashlife(pattern.rule()),
                                              {Access::held_root(pattern), pattern.generation()}, 0,
                                              [&] { return access.budget().check(), false; });
  if (!lattice || lattice->period <= std::uint64_t{1} << lattice->level) return std::nullopt;
  return lattice->period;
}

class PeriodSearch {
 public:
  PeriodSearch(const Pattern& start, RegimeWatch& watch, const Control& control)
      : start_(start), now_(start), watch_(watch), control_(control) {
    seen_.emplace(fingerprint(start), 0);
  }

  std::optional<Period> run(const BigInt& most) {
    for (BigInt m = 4;;) {
      const bool is_last = m * m >= most && elapsed() >= most;
      if (m == kRoundOfMetacells && m * m < most) {
        if (const std::optional<BigInt> unit = metacell_period(now_)) {
          if (auto found = PeriodSearch(start_, watch_, control_).run_in(*unit, most)) return found;
        }
      }
      watch_.begin_round(now_);
      for (const BigInt& stride : {BigInt(1), m}) {
        for (BigInt i = 0; i < m; i += 1) {
          if (std::optional<Period> found = step(stride)) return found->period <= most ? found : std::nullopt;
          if (watch_.sees_regime(now_)) return std::nullopt;
        }
      }
      if (is_last) return std::nullopt;
      if (m * m < most) m *= 2;
    }
  }

 private:
  static constexpr int kRoundOfMetacells = 32;

  // In steps of a unit. It goes no further than `most`, so it finds only what `run` would.
  std::optional<Period> run_in(const BigInt& unit, const BigInt& most) {
    for (BigInt m = 4;; m *= 2) {
      for (const BigInt& stride : {unit, m * unit}) {
        for (BigInt i = 0; i < m; i += 1) {
          if (elapsed() + stride > most) return std::nullopt;
          if (std::optional<Period> found = step(stride)) return found;
        }
      }
    }
  }

  BigInt elapsed() const { return now_.generation() - start_.generation(); }
  Pattern at(const BigInt& time) const { return jumped(start_, time); }

  std::optional<Period> step(const BigInt& stride) {
    now_ = jumped(now_, stride, control_);
    const auto [entry, is_new] = seen_.emplace(fingerprint(now_), elapsed());
    if (is_new) return std::nullopt;
    const Pattern earlier = at(entry->second);
    if (!is_repeat(earlier, now_)) return std::nullopt;
    Period found = least_period(earlier, now_);
    found.first = at(least_such_that(
        0, entry->second, [&](const BigInt& time) { return is_repeat(at(time), at(time + found.period)); }));
    return found;
  }

  const Pattern& start_;
  Pattern now_;
  RegimeWatch& watch_;
  const Control& control_;
  std::map<Fingerprint, BigInt> seen_;
};

}  // namespace

std::string Period::speed() const { return speed_name(displacement, period); }

std::string Period::kind() const {
  if (first.population().is_zero()) return "empty";  // a History pattern's boundary cells do not count
  if (displacement != Point{}) return "spaceship";
  return period == 1 ? "still life" : "oscillator";
}

std::optional<Period> follow_course(const Pattern& start, const BigInt& most, RegimeWatch& watch,
                                    const Control& control) {
  return PeriodSearch(start, watch, control).run(most);
}

bool grows_for_ever(const Pattern& start, const BigInt& most, const BigInt& horizon) {
  RegimeWatch watch(start, start.generation() + horizon);
  follow_course(start, most, watch);
  const std::optional<Regime>& regime = watch.regime();
  return regime && regime->grows;
}

std::optional<Period> find_period(const Pattern& pattern, const BigInt& most, const Control& control) {
  const Access access(pattern, control);
  const Pattern start = unmarked(pattern);
  RegimeWatch watch(start, start.generation() + most);
  return follow_course(start, most, watch, control);
}

std::optional<Period> check_period(const Pattern& pattern, const BigInt& claim, const Control& control) {
  const Access access(pattern, control);
  if (claim < 1) throw InputError("a period must be 1 or more");
  const Pattern start = unmarked(pattern);
  const Pattern later = jumped(start, claim, control);
  return is_repeat(start, later) ? std::optional(least_period(start, later)) : std::nullopt;
}

}  // namespace hashlife

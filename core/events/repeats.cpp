// A pattern that repeats goes on doing so. So it is jumped as by `run`, and now and then given a little time
// to show a period. When one is found, the generation at which it set in is found by halving, from patterns
// that were kept on the way; those jumps are mostly in the memo. The clock decides only how soon the period
// is noticed, never the answer.

#include "events/repeats.hpp"

#include "base/stopwatch.hpp"
#include "hashlife/error.hpp"
#include "pattern/access.hpp"
#include "pattern/two_state.hpp"

namespace hashlife {
namespace {

class RepeatSearch {
 public:
  RepeatSearch(const Pattern& start, BigInt end, const WhenOptions& options)
      : end_(std::move(end)),
        most_period_(std::clamp<BigInt>(end_ - start.generation(), 1, kDefaultMostPeriod)),
        options_(options),
        kept_{start} {
    if (options.resume && options.resume->generation() > start.generation()) kept_.push_back(*options.resume);
  }

  Events run() {
    try {
      const Pattern from = kept_.back();
      from.advance(end_ - from.generation(), {.reached = [&](const Pattern& now) { reach(now); }});
    } catch (const Cancelled&) {
      if (!period_) throw;
    }
    if (!period_ && !is_spreading()) period_ = find_period(kept_.back(), most_period_);
    if (!period_ || period_->first.generation() > end_)
      return {{}, kept_.back().generation() == end_ ? kept_.back() : at(end_), {}};
    const Pattern onset = period_->first.generation() > kept_.back().generation()
                              ? at(period_->first.generation())
                              : find_onset();
    period_->first = unmarked(onset);
    if (options_.found) options_.found(onset.generation());
    return {{onset.generation()}, onset, period_};
  }

 private:
  Pattern at(const BigInt& generation) const {
    return kept_.back().advance(generation - kept_.back().generation());
  }

  void reach(const Pattern& now) {
    constexpr std::size_t kMostKept = 64;
    if (kept_.size() == kMostKept) {
      for (std::ptrdiff_t i = 1; i < static_cast<std::ptrdiff_t>(kMostKept / 4); ++i)
        kept_.erase(kept_.begin() + i);
    }
    kept_.push_back(now);
    if (options_.looked) options_.looked(now.generation());
    if (clock_.seconds() >= next_try_) try_for_period(now);
    if (period_) throw Cancelled();
    if (options_.control.reached) options_.control.reached(now);
  }

  // These tries take about a fifth of the whole time.
  void try_for_period(const Pattern& now) {
    const double until = clock_.seconds() * 1.08;
    try {
      period_ = find_period(now, most_period_, {[&] { return clock_.seconds() > until; }, {}});
    } catch (const Cancelled&) {
      check_stop(now);
    }
    next_try_ = clock_.seconds() * 1.4;
  }

  // Further than a pattern of any period in question can differ from itself.
  bool has_spread(const Pattern& before, const Pattern& after) const {
    const Rect first = before.bounds().value_or(Rect{});
    const Rect second = after.bounds().value_or(Rect{});
    return std::max(second.width - first.width, second.height - first.height) >
           most_period_ * 2 * before.rule().range();
  }

  // A quick proof that the last pattern does not repeat. It is tried if the one before did not, for this
  // reason.
  bool is_spreading() const {
    const Pattern& last = kept_.back();
    const auto earlier = std::find_if(kept_.rbegin(), kept_.rend(),
                                      [&](const Pattern& kept) { return has_spread(kept, last); });
    return earlier != kept_.rend() && !last.rule().grid().bounded() &&
           has_spread(last, last.advance(last.generation() - earlier->generation()));
  }

  bool is_periodic(const Pattern& pattern) const { return period_ && check_period(pattern, period_->period); }

  Pattern find_onset() const {
    const auto periodic =
        std::ranges::partition_point(kept_, [&](const Pattern& kept) { return !is_periodic(kept); });
    if (periodic == kept_.begin()) return *periodic;
    Pattern last_without = periodic[-1];
    for (std::size_t bit = (periodic->generation() - last_without.generation()).bit_length(); bit-- > 0;) {
      const BigInt step = BigInt::power_of_two(bit);
      if (last_without.generation() + step >= periodic->generation()) continue;
      if (const Pattern later = last_without.advance(step); !is_periodic(later)) last_without = later;
    }
    return last_without.advance(1);
  }

  const BigInt end_;
  const BigInt most_period_;
  const WhenOptions& options_;
  std::vector<Pattern> kept_;  // the start, and later ones more and more closely
  std::optional<Period> period_;
  Stopwatch clock_;
  double next_try_ = 0.05;
};

}  // namespace

Events when_it_repeats(const Pattern& start, const BigInt& end, const WhenOptions& options) {
  return RepeatSearch(start, end, options).run();
}

}  // namespace hashlife

#include "drive/scheduler.hpp"

#include <algorithm>
#include <utility>

namespace hashlife {
namespace {

// A rival must be this many times as quick, or noise would have them change places for nothing.
constexpr double kMargin = 1.2;
// In seconds.
constexpr double kShortestTurn = 0.0002;
constexpr double kLongestSlice = 0.75;

}  // namespace

void Scheduler::give_lead(std::size_t stepper) {
  trial_.reset();
  if (std::exchange(leader_, stepper) == stepper) return;
  std::ranges::fill(rivals_, Rival{now_});
  led_since_ = now_;
  last_slice_ = slice_ = {};
  under_way_ = 0;
}

void Scheduler::record(double seconds, double generations, double under_way) {
  now_ += seconds;
  if (trial_) return judge(*trial_, {seconds, generations});
  slice_ = {slice_.seconds + seconds, slice_.generations + generations};
  under_way_ = under_way;
}

void Scheduler::judge(Trial& trial, Stretch more) {
  const auto extend = [&](Stretch& stretch) {
    stretch = {stretch.seconds + more.seconds, stretch.generations + more.generations};
  };
  const auto is_quicker = [&](Stretch stretch) {
    return stretch.generations > kMargin * rate() * stretch.seconds;
  };
  extend(trial.whole);
  if (trial.warm) {
    extend(*trial.warm);
  } else if (more.generations > 0 && trial.whole.seconds >= trial.length / 2) {
    trial.warm = Stretch{};
  }
  const bool is_over = trial.whole.seconds >= trial.length + trial.earned &&
                       (!trial.warm || trial.warm->seconds >= trial.length / 2);
  if (is_quicker(trial.whole) || (is_over && trial.warm && is_quicker(*trial.warm))) {
    const Stretch whole = trial.whole;
    give_lead(trial.rival);
    slice_ = whole;
  } else if (is_over) {
    const Stretch last = trial.warm.value_or(trial.whole);
    rivals_[trial.rival] = {now_, trial.length, last.generations / last.seconds};
    trial_.reset();
  }
}

void Scheduler::end_slice() {
  if (trial_ && rate() > 0) trial_->earned = trial_->whole.generations / rate();
  if (!trial_ && slice_.generations > 0) last_slice_ = std::exchange(slice_, {});
}

bool Scheduler::is_beaten(std::size_t rival) const {
  return rivals_[rival].last_trial > 0 && rivals_[rival].rate < kMargin * rate();
}

void Scheduler::review(const std::function<Outlook(std::size_t)>& outlook_of) {
  for (std::size_t index = 0; index < rivals_.size() && !trial_; ++index) {
    if (index == leader_) continue;
    const Outlook outlook = outlook_of(index);
    Rival& rival = rivals_[index];
    if (outlook.share == 0) {
      rival.since = now_;
      continue;
    }
    const double due = outlook.share * (now_ - rival.since);
    if (outlook.is_sure && due >= outlook.price) return give_lead(index);
    const double length = std::max({outlook.price, 2 * rival.last_trial, kShortestTurn});
    if (due >= length) trial_ = Trial{index, outlook.price > 0 ? length : due};
  }
}

double Scheduler::rate() const {
  const double generations = slice_.generations + under_way_;
  const double both = (last_slice_.generations + generations) / (last_slice_.seconds + slice_.seconds);
  return generations > 0 ? std::min(both, generations / slice_.seconds) : both;
}

double Scheduler::slice_seconds() const {
  return trial_ ? 2 * trial_->length : std::clamp((now_ - led_since_) / 2, kShortestTurn, kLongestSlice);
}

}  // namespace hashlife

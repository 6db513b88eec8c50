#include "hashing/memory_policy.hpp"

#include <cmath>
#include <numeric>
#include "store/ranking.hpp"

namespace hashlife {

// A few of the squares whose results are dropped are held, to see how many are solved again, and how soon.
// The deeper the thrashing, the later they return. So while the meter sees none, it samples more seldom.
class MemoryPolicy::ThrashMeter {
 public:
  /// Before a collection. True if that should give samples.
  bool review(Store& store) {
    if (++now_ > 2 * returned_.size() * interval_ && !is_thrashing()) {
      const std::size_t longer = interval_ < kLongestInterval ? interval_ * 8 : 1;
      *this = {};
      interval_ = longer;
    }
    std::erase_if(held_, [&](const Held& held) {
      const std::size_t age = (now_ - held.since - 1) / interval_;
      const bool is_back = store.nodes(held.square->level)[held.square->id].solved();
      returned_.at(age) += is_back ? 1 : 0;
      return is_back || now_ - held.since == returned_.size() * interval_;
    });
    if (now_ % interval_ != 0) return false;
    taken_ *= kFading;
    for (double& count : returned_) count *= kFading;
    return true;
  }

  void hold(const std::vector<Root>& squares) {
    for (const Root& square : squares) held_.push_back({square, now_});
    taken_ += static_cast<double>(squares.size());
  }

  std::size_t memory_wanted(std::size_t limit) const {
    if (!is_thrashing()) return 0;
    const double back = returns();
    // There must be room for what is new between a result's loss and its return, for nearly all results.
    std::size_t age = 0;
    for (double sooner = 0; sooner < 0.95 * back; ++age) sooner += returned_.at(age);
    const double new_share = std::max(0.1, 1 - back / taken_);
    const auto collections = static_cast<double>(age * interval_);
    return limit * static_cast<std::size_t>(std::ceil(2 + collections * new_share * 3 / 8));
  }

 private:
  static constexpr double kFading = 0.97;
  static constexpr std::size_t kLongestInterval = 512;

  struct Held {
    Root square;
    std::size_t since;
  };

  double returns() const { return std::accumulate(returned_.begin(), returned_.end(), 0.0); }
  bool is_thrashing() const { return taken_ >= 40 && returns() >= 0.6 * taken_; }

  std::vector<Held> held_;
  std::size_t now_ = 0;  // this and the next are in collections
  std::size_t interval_ = 1;
  double taken_ = 0;
  std::array<double, 48> returned_{};  // by age, in intervals
};

std::vector<std::size_t> MemoryPolicy::review(std::span<const Pending> pending, std::uint64_t work) {
  std::vector<std::size_t> dropped = thinner_.review(pending, work);
  thinnings_ += dropped.empty() ? 0 : 1;
  most_filled_ = filled(work);
  work_when_empty_ = std::min(work, std::accumulate(dropped.begin(), dropped.end(), work_when_empty_));
  return dropped;
}

std::size_t MemoryPolicy::memory_wanted() const {
  return meter_ ? meter_->memory_wanted(store_.budget().limit()) : 0;
}

// All levels' batches must fit under the cap at once. When the memo is short of room, narrower batches come
// back to its entries before they are dropped.
std::size_t MemoryPolicy::widest_batch() const {
  return std::clamp<std::size_t>(store_.budget().limit() >> (collections_ > 0 ? 19 : 17), 8, 128);
}

std::uint8_t MemoryPolicy::clock(std::uint64_t work) const {
  const Budget& budget = store_.budget();
  if (collections_ == 0 && budget.used() <= budget.limit() / 4) return 0;
  // The clock runs through its upper half in the time that new squares take to fill the cap.
  constexpr std::size_t kBytesPerSquare = 32;
  const std::size_t ticks = filled(work) * Ranking::kFirstTick * kBytesPerSquare / budget.limit();
  return Ranking::kFirstTick + std::min<std::size_t>(Ranking::kFirstTick - 1, ticks);
}

std::vector<std::size_t> MemoryPolicy::make_room(std::span<const Pending> pending, int failures,
                                                 std::uint64_t work) {
  const Budget& budget = store_.budget();
  thinner_.give_up();  // from now on, each entry is ranked by its use
  // Keeping more saves recomputing but collects more often; from 60% to 75% it makes little difference.
  // If that leaves too little room to get any further, less is kept.
  const std::size_t ninths = std::max(0, 6 - 2 * failures);
  if (!meter_ || failures > 0) meter_ = std::make_shared<ThrashMeter>();
  const bool takes_samples = meter_->review(store_) && failures == 0;
  const std::size_t wanted_samples = takes_samples ? std::min<std::size_t>(budget.limit() >> 20, 64) : 0;
  auto [dropped, kept_memo, samples, stride] = collect(
      store_, std::min(budget.used(), budget.limit()) / 9 * ninths, {pending, wanted_samples, failures == 0});
  meter_->hold(samples);
  work_when_empty_ = work;
  most_filled_ = 0;
  ++collections_;
  // With less room than this the run would do little but collect.
  if (!kept_memo && budget.room() < budget.limit() / 4) {
    throw MemoryError("out of memory: the pattern and the squares being worked on take " +
                      size_text(budget.used()) + " of the " + size_text(budget.limit()) +
                      " that tables may take");
  }
  return std::move(dropped);
}

}  // namespace hashlife

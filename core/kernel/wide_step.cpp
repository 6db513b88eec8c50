#include "kernel/wide_step.hpp"

#include <bit>

namespace hashlife {
namespace {

// The sums to try, each letter a direction: across, down, and down to the east or to the west.
constexpr std::array<std::string_view, 8> kSumPlans{"ad", "ew", "", "d", "ade", "aadd", "adew", "a"};
constexpr int kMostSums = 4;
constexpr std::size_t kTapsForSum = 4;  // it costs about as much
constexpr std::size_t kFewTaps = 8;

// Weights on the cells, or on a sum of them.
class WeightSheet {
 public:
  WeightSheet(const WideNeighbourhood& around, int middle, bool odd_cell)
      : half_(around.reach + kMostSums + 1), side_(2 * half_ + 1), weights_(side_ * side_) {
    for (int y = -around.reach; y <= around.reach; ++y) {
      for (int x = -around.reach; x <= around.reach; ++x)
        weights_[(y + half_) * side_ + x + half_] = around.weight(x, y, odd_cell);
    }
    weights_[weights_.size() / 2] += middle;
  }

  void sum(char direction) {
    const std::size_t ahead = direction == 'a'   ? 1
                              : direction == 'd' ? side_
                              : direction == 'e' ? side_ + 1
                                                 : side_ - 1;
    for (std::size_t i = 0; i + ahead < weights_.size(); ++i) weights_[i] -= weights_[i + ahead];
  }

  std::vector<WideStep::Tap> taps() const {
    std::vector<WideStep::Tap> found;
    for (std::size_t i = 0; i < weights_.size(); ++i) {
      if (weights_[i] != 0)
        found.push_back(
            {static_cast<int>(i % side_) - half_, static_cast<int>(i / side_) - half_, weights_[i]});
    }
    return found;
  }

 private:
  int half_;
  std::size_t side_;
  std::vector<int> weights_;
};

std::vector<WideStep::Tap> taps_after(std::string_view plan, WeightSheet sheet) {
  for (const char direction : plan) sheet.sum(direction);
  return sheet.taps();
}

std::string_view cheapest_plan(const WeightSheet& sheet) {
  std::string_view best;
  std::size_t least = ~std::size_t{0};
  for (const std::string_view plan : kSumPlans) {
    const std::size_t taps = taps_after(plan, sheet).size();
    if (taps + kTapsForSum * plan.size() < least) best = plan;
    least = std::min(least, taps + kTapsForSum * plan.size());
    if (taps <= kFewTaps) break;
  }
  return best;
}

// The lowest and the highest that a sum can be.
struct SumBounds {
  void add(std::int64_t weight, const SumBounds& by) {
    low += std::min(weight * by.low, weight * by.high);
    high += std::max(weight * by.low, weight * by.high);
  }

  std::int64_t low = 0;
  std::int64_t high = 0;
};

// A place that lies d beyond the box round some cells sees them only at d or more, and needs enough for a
// birth.
int growth_of(const WideNeighbourhood& around, const SumBounds& state,
              const std::array<Outcomes, 2>& outcomes) {
  std::array<SumBounds, 4> sides;
  for (int d = around.reach; d > 0; --d) {
    for (int i = -around.reach; i <= around.reach; ++i) {
      const std::array weights{around.weight(d, i), around.weight(-d, i), around.weight(i, d),
                               around.weight(i, -d)};
      for (std::size_t side = 0; side < 4; ++side) sides[side].add(weights[side], state);
    }
    for (const auto& [low, high] : sides) {
      if (outcomes[0].birth.meets(low, high) || outcomes[1].birth.meets(low, high)) return d;
    }
  }
  return 0;
}

// Moves the counts, and keeps those that can occur.
void fit_counts(Counts& counts, std::int64_t by, const SumBounds& possible) {
  for (auto& [low, high] : counts.intervals) {
    low = std::max(low + by, possible.low);
    high = std::min(high + by, possible.high);
  }
  std::erase_if(counts.intervals,
                [](const Counts::Interval& interval) { return interval.low > interval.high; });
}

}  // namespace

WideStep::WideStep(const LargerThanLife& rule)
    : states(rule.states), reach(rule.neighbourhood.reach), outcomes(rule.outcomes) {
  const WideNeighbourhood& around = rule.neighbourhood;
  SumBounds state;
  for (int number = 1; number < static_cast<int>(states); ++number) {
    const int weight = around.state_weights[number] - around.state_weights[0];
    if (weight != 0) weights.push_back({number, weight});
    state = {std::min<std::int64_t>(state.low, weight), std::max<std::int64_t>(state.high, weight)};
  }
  // A hole in the middle would cost taps. Filling it raises only the counts of live cells.
  const int middle = rule.counts_plainly() && around.weight(0, 0) == 0 ? 1 : 0;
  SumBounds count{0, middle};
  for (const int weight : around.weights) count.add(weight, state);
  needs_32_bits = count.high - count.low > 0xffff;
  const std::int64_t empty = around.empty_count();
  for (Outcomes& phase : outcomes) {
    fit_counts(phase.birth, -empty, count);
    fit_counts(phase.survival, middle - empty, count);
  }
  growth = growth_of(around, state, outcomes);

  const WeightSheet even(around, middle, false);
  const std::string_view plan = cheapest_plan(even);
  margin = reach + static_cast<int>(plan.size());
  sums_across = std::ranges::count(plan, 'a');
  for (const char direction : plan.substr(sums_across))
    slants.push_back(direction == 'd' ? 0 : direction == 'e' ? 1 : -1);
  taps.push_back(taps_after(plan, even));
  if (rule.is_triangular) taps.push_back(taps_after(plan, WeightSheet(around, middle, true)));
}

std::size_t WideStep::kept_rows() const { return std::bit_ceil(2U * margin + 1); }

// Those rows, two for each earlier sum, two for counts and one for the columns that are used.
std::size_t WideStep::scratch_bytes(std::size_t width) const {
  return (kept_rows() + 2 * slants.size() + 4) * pitch(width) * (needs_32_bits ? 4 : 2);
}

std::size_t WideStep::cost() const {
  const std::size_t intervals = outcomes[0].birth.intervals.size() + outcomes[0].survival.intervals.size();
  return (16 + taps.size() * taps[0].size() + 3 * (weights.size() + intervals)) * (needs_32_bits ? 2 : 1);
}

}  // namespace hashlife

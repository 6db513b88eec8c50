#include "rule/families/larger_than_life.hpp"

#include "hashlife/error.hpp"

namespace hashlife {
namespace {

constexpr std::int64_t kLongestWideSide = 1'000'000'000;

// These two act on the counts from 0 to `total`, and drop any other.
Counts complement(const Counts& counts, std::int64_t total) {
  Counts others;
  std::int64_t first = 0;
  for (const auto& [low, high] : counts.intervals) {
    if (low > first) others.intervals.push_back({first, std::min(low - 1, total)});
    first = high + 1;
  }
  if (first <= total) others.intervals.push_back({first, total});
  return others;
}

Counts reversed(const Counts& counts, std::int64_t total) {
  Counts images;
  for (const auto& [low, high] : counts.intervals) {
    if (low <= total) images.intervals.push_back({total - std::min(high, total), total - low});
  }
  images.tidy();
  return images;
}

}  // namespace

bool Counts::meets(std::int64_t low, std::int64_t high) const {
  const auto first = std::ranges::lower_bound(intervals, low, {}, &Interval::high);
  return first != intervals.end() && first->low <= high;
}

void Counts::tidy() {
  std::ranges::sort(intervals, {}, &Interval::low);
  std::vector<Interval> joined;
  for (const Interval& interval : intervals) {
    if (joined.empty() || interval.low > joined.back().high + 1) joined.push_back(interval);
    joined.back().high = std::max(joined.back().high, interval.high);
  }
  intervals = std::move(joined);
}

LargerThanLife::LargerThanLife(std::string canonical, unsigned count, WideNeighbourhood around,
                               const Outcomes& written, int middle)
    : neighbourhood(std::move(around)), outcomes{written, written} {
  family = Rule::Family::kLargerThanLife;
  stepping = Stepping::kWide;
  name = std::move(canonical);
  states = count;
  range = neighbourhood.reach;
  is_hexagonal = neighbourhood.is_hexagonal;
  is_triangular = neighbourhood.is_triangular;
  if (neighbourhood.state_weights[0] != 0 &&
      (written.birth.has(0) || written.birth.has(neighbourhood.empty_count())))
    throw InputError("when state 0 has a weight, neither 0 nor the count in empty space may give birth");
  if (written.birth.has(0)) invert_background(middle);
  for (Outcomes& phase : outcomes) {
    for (Counts::Interval& interval : phase.survival.intervals)
      interval = {interval.low - middle, interval.high - middle};
  }
  if (range == 1 && !is_triangular && !background[1] && (states == 2 || counts_plainly())) become_narrow();
}

// Under B0, patterns hold the cells that differ from the background. The lists are changed just as Golly
// changes them.
void LargerThanLife::invert_background(int middle) {
  if (states > 2) throw InputError("a rule with B0 must have two states");
  const std::int64_t total = neighbourhood.total();
  const auto [birth, survival] = Outcomes(outcomes[0]);
  background = {survival.has(total), true};
  outcomes[0] = {complement(birth, total), complement(survival, total)};
  outcomes[1] = {reversed(survival, total), reversed(birth, total)};
  if (background[0])
    outcomes[0] = {complement(outcomes[1].birth, total), complement(outcomes[1].survival, total)};
  if (middle == 1 && survival.has(total + 1))
    outcomes[0].survival.intervals.push_back({total + 1, total + 1});
  outcomes[0].survival.tidy();
  if (background[0]) outcomes[1] = outcomes[0];
}

// At range 1 the quicker kernels will do.
void LargerThanLife::become_narrow() {
  stepping = states == 2 ? Stepping::kBits : Stepping::kDecay;
  for (unsigned place = 0; place < 9; ++place) {
    if (neighbourhood.weights[place] != 0) neighbours |= (256U >> place) & ~Rule::kCentre;
  }
  Rule::Table own;
  for (unsigned index = 0; index < 512; ++index) {
    Rule::Block block{};
    for (unsigned place = 0; place < 9; ++place) block[place] = (index >> (8 - place)) & 1U;
    own[index] = next({block}) == 1;
  }
  set_table(own);
}

bool LargerThanLife::counts_plainly() const {
  const std::vector<int>& weights = neighbourhood.state_weights;
  return weights[1] == 1 && std::ranges::count(weights, 0) + 1 == std::ssize(weights);
}

unsigned LargerThanLife::next_state(unsigned state, std::int64_t count, bool odd_generation) const {
  const Outcomes& phase = outcomes[odd_generation ? 1 : 0];
  if (state == 0) return phase.birth.has(count) ? 1 : 0;
  return state == 1 && phase.survival.has(count) ? 1 : (state + 1) % states;
}

unsigned LargerThanLife::next(const Surroundings& cells) const {
  const int reach = neighbourhood.reach;
  std::int64_t count = 0;
  auto state = cells.states.begin();
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x)
      count +=
          std::int64_t{neighbourhood.weight(x, y, cells.odd_cell)} * neighbourhood.state_weights[*state++];
  }
  return next_state(cells.centre(), count, cells.odd_generation);
}

bool LargerThanLife::is_unchanged_by(Symmetry symmetry) const {
  // Any other would turn triangles over.
  if (is_triangular && symmetry.yy != 1) return false;
  const int reach = neighbourhood.reach;
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      const int weight = neighbourhood.weight(x, y);
      const int image_x = symmetry.xx * x + symmetry.xy * y;
      const int image_y = symmetry.yx * x + symmetry.yy * y;
      const bool is_inside = std::max(std::abs(image_x), std::abs(image_y)) <= reach;
      if (weight != (is_inside ? neighbourhood.weight(image_x, image_y) : 0)) return false;
    }
  }
  return true;
}

bool LargerThanLife::acts_like(const RuleModel& other) const {
  const auto& wide = dynamic_cast<const LargerThanLife&>(other);
  return outcomes == wide.outcomes && background == wide.background && neighbourhood == wide.neighbourhood;
}

Grid LargerThanLife::fitted(Grid grid) const {
  if (!grid.bounded()) return grid;
  if ((grid.shape != Grid::Shape::kPlane && grid.shape != Grid::Shape::kTorus) || !grid.shift_x.is_zero() ||
      !grid.shift_y.is_zero()) {
    throw InputError("a Larger than Life rule runs on a plane or on a torus with no shift, not on " +
                     grid.name());
  }
  for (BigInt* const side : {&grid.width, &grid.height}) {
    if (*side > kLongestWideSide)
      throw InputError("the sides of a Larger than Life grid are at most " + with_commas(kLongestWideSide));
    *side = std::max<BigInt>(*side, 2 * range);
  }
  return grid;
}

}  // namespace hashlife

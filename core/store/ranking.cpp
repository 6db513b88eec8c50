#include "store/ranking.hpp"

#include <numeric>
#include <ranges>

namespace hashlife {
namespace {

constexpr std::uint8_t kFirstTick = Ranking::kFirstTick;
constexpr std::size_t kCostlySquares = 32;  // computed for each result
constexpr std::size_t kUnpooledPart = 8;    // a table of cheap results still keeps 1/8 of its share

// 0 is the best; the bit that says "wanted again" is turned to the top. There are few grades, since a deep
// tree has thousands of tables to rank.
std::uint8_t grade_of(std::uint8_t last_used) { return (255U - std::rotr(last_used, 1)) / 4; }

// Sets the lowest bit of the time of each entry that was wanted after the tick in which it was made. Ids are
// in order of creation, so that tick is the earliest time among the entries from there on.
void note_reuse(SquareTable& table, WorkerPool& pool) {
  constexpr std::size_t kRange = WorkerPool::kRange;
  std::uint8_t* const old = table.last_used();
  std::uint8_t* const added = old + (table.size() - table.added());
  pool.for_ranges(added - old, [old](std::size_t begin, std::size_t end) {
    for (std::uint8_t& time : std::span(old + begin, old + end)) time |= time >= kFirstTick ? 1 : 0;
  });
  // One that is not noted wraps round.
  const auto earlier = [](std::uint8_t ticks, std::uint8_t time) {
    return std::min<std::uint8_t>(ticks, time - kFirstTick);
  };
  std::vector<std::uint8_t> earliest(table.added() / kRange + 2, kFirstTick - 1);  // from each range on
  pool.for_ranges(table.added(), [&](std::size_t begin, std::size_t end) {
    earliest[begin / kRange] = std::accumulate(added + begin, added + end, earliest.back(), earlier);
  });
  for (std::size_t range = earliest.size() - 1; range-- > 0;)
    earliest[range] = std::min(earliest[range], earliest[range + 1]);
  pool.for_ranges(table.added(), [&, added](std::size_t begin, std::size_t end) {
    std::uint8_t ticks = earliest[begin / kRange + 1];
    for (std::uint8_t& time : std::views::reverse(std::span(added + begin, added + end))) {
      ticks = earlier(ticks, time);
      time |= time > kFirstTick + ticks ? 1 : 0;
    }
  });
}

// The greatest number below `end`, a power of two, that fits.
template <class Fits>
std::size_t greatest_that(std::size_t end, const Fits& fits) {
  std::size_t number = 0;
  for (std::size_t bit = end / 2; bit > 0; bit /= 2) number += fits(number + bit) ? bit : 0;
  return number;
}

}  // namespace

Ranking::Ranking(SquareTable& table, std::size_t added_below, WorkerPool& pool)
    : pool_(&pool),
      last_used_(table.last_used()),
      size_(table.size()),
      is_costly_(added_below >= kCostlySquares * table.added()),
      stride_(size_ / 4096 * 2 + 1) {
  note_reuse(table, pool);
  for (std::size_t id = 0; id < size_; id += stride_) ++best_[grade_of(last_used_[id]) + 1];
  std::partial_sum(best_.begin(), best_.end(), best_.begin());
}

std::size_t Ranking::count_best(std::size_t steps) const {
  const std::size_t grades = steps / kStepsInGrade;
  if (grades >= kGrades) return size_;
  const std::size_t next = best_[grades + 1] - best_[grades];
  return (best_[grades] * kStepsInGrade + next * (steps % kStepsInGrade)) * stride_ / kStepsInGrade;
}

std::size_t Ranking::share_out(std::span<Ranking* const> tables, std::size_t entries) {
  const auto give = [&](const auto& quota_of) {
    std::size_t sum = 0;
    for (Ranking* const table : tables) sum += table->quota_ = std::min(table->size_, quota_of(*table));
    return sum;
  };
  // First the equal share that fits, and then the deepest cut through the pool that does.
  const std::size_t each = greatest_that(std::bit_floor(within_size(1ULL << 32)), [&](std::size_t tried) {
    return give([&](const Ranking& /*table*/) { return tried; }) <= entries;
  });
  const auto give_pooled = [&](std::size_t steps) {
    return give([&](const Ranking& table) {
      return std::max(table.is_costly_ ? each : each / kUnpooledPart, table.count_best(steps));
    });
  };
  return give_pooled(greatest_that(2 * kGrades * kStepsInGrade,
                                   [&](std::size_t tried) { return give_pooled(tried) <= entries; }));
}

void Ranking::mark_best(std::uint8_t* flags) const {
  if (quota_ == 0) return;
  const auto mark = [&](std::size_t first, std::size_t last, std::uint8_t worst) {
    pool_->for_ranges(last - first, [worst, own = flags + first, last_used = last_used_ + first](
                                        std::size_t begin, std::size_t end) {
      std::transform(
          own + begin, own + end, last_used + begin, own + begin,
          [worst](std::uint8_t flag, std::uint8_t time) { return flag | (grade_of(time) <= worst ? 1 : 0); });
    });
  };
  const std::size_t samples = quota_ / stride_;
  if (quota_ == size_ || samples >= best_.back()) return mark(0, size_, kGrades - 1);
  // One grade is cut in two, and its newest stay.
  const std::size_t cut = std::ranges::upper_bound(best_, samples) - best_.begin() - 1;
  std::size_t newest = best_.back() * stride_;
  for (std::size_t left = samples - best_[cut]; left > 0;)
    left -= grade_of(last_used_[newest -= stride_]) == cut ? 1 : 0;
  newest = std::min(newest, size_);
  if (cut > 0) mark(0, newest, cut - 1);
  mark(newest, size_, cut);
}

}  // namespace hashlife

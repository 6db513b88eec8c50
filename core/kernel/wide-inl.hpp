// The kernel for wide rules (see wide_step.hpp). It goes down a window, and sums each row just before it is
// needed.

#if defined(HASHLIFE_KERNEL_WIDE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HASHLIFE_KERNEL_WIDE_INL
#undef HASHLIFE_KERNEL_WIDE_INL
#else
#define HASHLIFE_KERNEL_WIDE_INL
#endif

#include "kernel/bits-inl.hpp"
#include "kernel/wide_step.hpp"

HWY_BEFORE_NAMESPACE();
namespace hashlife::HWY_NAMESPACE {

template <class Count>
class WideRun {
 public:
  HWY_INLINE WideRun(const WideStep& step, WideWindow& window)
      : step_(step),
        window_(window),
        width_(window.width),
        summed_(width_ + 2 * step.margin),
        pitch_(step.pitch(width_)),
        row_mask_(step.kept_rows() - 1),
        first_row_(sums_straight_down() ? std::max<std::int64_t>(window.filled.top - 1, 0) : 0),
        last_row_(sums_straight_down() ? window.filled.bottom : ~std::size_t{0}),
        kept_(reinterpret_cast<Count*>(window.scratch) + WideStep::kLanes),
        earlier_(kept_ + step.kept_rows() * pitch_),
        counts_(earlier_ + 2 * step.slants.size() * pitch_),
        columns_(counts_ + 2 * pitch_) {}

  HWY_INLINE void run() {
    const std::size_t both_margins = 2 * step_.margin;
    const std::size_t rows_per_poll = (std::size_t{1} << 26) / (step_.cost() * summed_) + 1;
    std::size_t next_poll = rows_per_poll;
    std::fill_n(columns_, WideStep::rounded(width_), 0);
    Box& live = window_.live = {};
    for (std::size_t y = 0; y < both_margins; ++y) sum_row(y);
    for (std::size_t y = 0; y < window_.height; ++y) {
      sum_row(y + both_margins);
      count_row(y);
      if (decide_row(y)) {
        if (live.bottom < 0) live.top = static_cast<std::int64_t>(y);
        live.bottom = static_cast<std::int64_t>(y);
      }
      if (y < next_poll || window_.poll == nullptr) continue;
      next_poll += rows_per_poll;
      (*window_.poll)();
    }
    if (live.bottom < 0) return;
    while (columns_[live.left] == 0) ++live.left;
    for (live.right = static_cast<std::int64_t>(width_) - 1; columns_[live.right] == 0;) --live.right;
  }

 private:
  using CountTag = hn::CappedTag<Count, WideStep::kLanes>;
  using Lanes = hn::Vec<CountTag>;
  // Lanes are shifted only within 128 bits.
  using BlockTag = hn::CappedTag<Count, 16 / sizeof(Count)>;
  static constexpr std::size_t kStride = hn::MaxLanes(CountTag());
  static constexpr std::size_t kBlockStride = hn::MaxLanes(BlockTag());

  static HWY_INLINE Lanes all(std::int64_t value) { return hn::Set(CountTag(), static_cast<Count>(value)); }
  static HWY_INLINE Lanes get(const Count* from) { return hn::LoadU(CountTag(), from); }
  static HWY_INLINE void put(Lanes value, Count* to) { hn::StoreU(value, CountTag(), to); }
  static HWY_INLINE Lanes states_at(const std::uint8_t* cells) {
    return hn::PromoteTo(CountTag(), hn::LoadU(hn::Rebind<std::uint8_t, CountTag>(), cells));
  }

  // An empty row then has the sums of the row above, so one row stands for each empty margin.
  HWY_INLINE bool sums_straight_down() const { return step_.slants.size() == 1 && step_.slants[0] == 0; }
  HWY_INLINE Count* kept_row(std::size_t y) const {
    return kept_ + (std::clamp(y, first_row_, last_row_) & row_mask_) * pitch_;
  }

  static HWY_INLINE void sum_across(Count* row, std::size_t end) {
    auto before = hn::Zero(BlockTag());
    for (std::size_t x = 0; x < end; x += kBlockStride) {
      auto sum = hn::LoadU(BlockTag(), row + x);
#if HWY_TARGET == HWY_SCALAR
      before = before + sum;
      hn::StoreU(before, BlockTag(), row + x);
#else
      sum = sum + hn::ShiftLeftLanes<1>(BlockTag(), sum);
      sum = sum + hn::ShiftLeftLanes<2>(BlockTag(), sum);
      if constexpr (kBlockStride == 8) sum = sum + hn::ShiftLeftLanes<4>(BlockTag(), sum);
      hn::StoreU(sum + before, BlockTag(), row + x);
      before = before + hn::Broadcast<kBlockStride - 1>(sum);
#endif
    }
  }

  HWY_INLINE void weigh(const std::uint8_t* cells, Count* row, std::size_t end) const {
    if (step_.weights.empty()) std::fill_n(row, end, 0);
    bool is_first = true;
    for (const WideStep::StateWeight& counted : step_.weights) {
      const Lanes state = all(counted.state);
      const Lanes weight = all(counted.weight);
      for (std::size_t x = 0; x < end; x += kStride) {
        const Lanes own = hn::IfThenElseZero(states_at(cells + x) == state, weight);
        put(is_first ? own : own + get(row + x), row + x);
      }
      is_first = false;
    }
  }

  static HWY_INLINE void fill(Count* row, std::size_t begin, std::size_t end, Count value) {
    for (std::size_t x = begin; x < end; x += kStride) put(all(value), row + x);
  }

  // At long range most of a window is empty margin, where there is nothing to add.
  HWY_INLINE void weigh_and_sum_across(std::size_t y, Count* row) const {
    const Box& filled = window_.filled;
    if (std::cmp_less(y, filled.top) || std::cmp_greater(y, filled.bottom)) return fill(row, 0, summed_, 0);
    const std::size_t begin = filled.left / kStride * kStride;
    const std::size_t end = step_.sums_across > 1 ? summed_ : (filled.right / kStride + 1) * kStride;
    fill(row, 0, begin, 0);
    weigh(window_.cells + y * pitch_ + begin, row + begin, end - begin);
    for (unsigned i = 0; i < step_.sums_across; ++i) sum_across(row + begin, end - begin);
    fill(row, end, summed_, step_.sums_across == 0 ? 0 : row[end - 1]);
  }

  HWY_INLINE void sum_row(std::size_t y) const {
    if (y < first_row_ || y > last_row_) return;
    const std::size_t downwards = step_.slants.size();
    Count* row = downwards == 0 ? kept_row(y) : counts_;
    weigh_and_sum_across(y, row);
    for (std::size_t i = 0; i < downwards; ++i) {
      const auto row_of_sum = [&](std::size_t at) HWY_ATTR {
        return i + 1 == downwards ? kept_row(at) : earlier_ + (2 * i + at % 2) * pitch_;
      };
      const Count* const above = row_of_sum(y - 1) - step_.slants[i];
      Count* const to = row_of_sum(y);
      for (std::size_t x = 0, end = summed_; x < end; x += kStride)
        put(get(row + x) + get(above + x), to + x);
      row = to;
    }
  }

  // Four at a time, so that a count is loaded and stored less often.
  HWY_INLINE void add_taps(const std::vector<WideStep::Tap>& taps, std::size_t y, Count* counts) const {
    for (std::size_t first = 0; first == 0 || first < taps.size(); first += 4) {
      std::array<const Count*, 4> rows{};
      std::array<int, 4> weights{};
      for (std::size_t i = 0; i < 4; ++i) {
        const WideStep::Tap tap = first + i < taps.size() ? taps[first + i] : WideStep::Tap{};
        rows[i] = kept_row(y + step_.margin + tap.y) + step_.margin + tap.x;
        weights[i] = tap.weight;
      }
      const bool is_box = weights == std::array{1, -1, -1, 1};
      for (std::size_t x = 0, end = width_; x < end; x += kStride) {
        const auto tap = [&](std::size_t i) HWY_ATTR { return get(rows[i] + x); };
        const auto weighed = [&](std::size_t i) HWY_ATTR { return tap(i) * all(weights[i]); };
        const Lanes sum =
            is_box ? tap(0) - tap(1) - tap(2) + tap(3) : weighed(0) + weighed(1) + weighed(2) + weighed(3);
        put(first == 0 ? sum : sum + get(counts + x), counts + x);
      }
    }
  }

  HWY_INLINE void count_row(std::size_t y) const {
    for (std::size_t kind = 0; kind < step_.taps.size(); ++kind)
      add_taps(step_.taps[kind], y, counts_ + kind * pitch_);
    if (step_.taps.size() == 1) return;
    for (std::size_t x = (y + (window_.odd_corner ? 0 : 1)) % 2; x < width_; x += 2)
      counts_[x] = counts_[pitch_ + x];
  }

  // An interval is moved to start at the lowest number, so that one comparison tells.
  static HWY_INLINE hn::Mask<CountTag> is_among(Lanes count, std::span<const Counts::Interval> intervals) {
    constexpr std::int64_t kLowest = std::numeric_limits<Count>::min();
    auto is_outside = count == count;  // NOLINT(misc-redundant-expression): true in every lane
    for (const auto& [low, high] : intervals)
      is_outside = hn::And(is_outside, count + all(kLowest - low) > all(kLowest + high - low));
    return hn::Not(is_outside);
  }

  // True if it has a cell.
  HWY_INLINE bool decide_row(std::size_t y) const {
    const Outcomes& outcomes = step_.outcomes[window_.odd_generation ? 1 : 0];
    const auto& births = outcomes.birth.intervals;
    const auto& survivals = outcomes.survival.intervals;
    if (births.size() != 1 || survivals.size() != 1) return decide_row(y, births, survivals);
    return decide_row(y, std::array{births[0]}, std::array{survivals[0]});
  }

  template <class Intervals>
  HWY_INLINE bool decide_row(std::size_t y, const Intervals& births, const Intervals& survivals) const {
    const std::uint8_t* const cells = window_.cells + (y + step_.margin) * pitch_ + step_.margin;
    std::uint8_t* const next = window_.next + y * WideStep::rounded(width_);
    const Count* const counts = counts_;
    Count* const columns = columns_;
    const Lanes last = all(step_.states - 1);
    Lanes any = all(0);
    for (std::size_t x = 0, end = width_; x < end; x += kStride) {
      const Lanes own = states_at(cells + x);
      const Lanes count = get(counts + x);
      const auto is_empty = own == all(0);
      const auto lives = hn::Or(hn::And(is_empty, is_among(count, births)),
                                hn::And(own == all(1), is_among(count, survivals)));
      Lanes state =
          hn::IfThenElse(lives, all(1), hn::IfThenZeroElse(hn::Or(is_empty, own == last), own + all(1)));
      if (x + kStride > end) state = hn::IfThenElseZero(hn::FirstN(CountTag(), end - x), state);
      const hn::Rebind<std::uint8_t, CountTag> bytes;
      hn::StoreU(hn::DemoteTo(bytes, state), bytes, next + x);
      put(get(columns + x) | state, columns + x);
      any = any | state;
    }
    return !hn::AllTrue(CountTag(), any == all(0));
  }

  const WideStep& step_;
  WideWindow& window_;
  const std::size_t width_;
  const std::size_t summed_;  // the width with its margins
  const std::size_t pitch_;
  const std::size_t row_mask_;
  const std::size_t first_row_;  // of those that are summed
  const std::size_t last_row_;
  Count* const kept_;
  Count* const earlier_;
  Count* const counts_;
  Count* const columns_;  // not 0 where a new cell is
};

inline void step_wide(const WideStep& step, WideWindow& window) {
  if (step.needs_32_bits) return WideRun<std::int32_t>(step, window).run();
  WideRun<std::int16_t>(step, window).run();
}

}  // namespace hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

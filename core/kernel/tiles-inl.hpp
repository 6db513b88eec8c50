// The step of the tile engine: each tile is laid out as a 32x32 square with its rim, stepped, and compared
// with what it held two steps ago.

#if defined(HASHLIFE_KERNEL_TILES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HASHLIFE_KERNEL_TILES_INL
#undef HASHLIFE_KERNEL_TILES_INL
#else
#define HASHLIFE_KERNEL_TILES_INL
#endif

#include "kernel/planes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hashlife::HWY_NAMESPACE {

// A tile's side is three of these at most.
using RowTag = hn::CappedTag<std::uint32_t, 8>;
using RowVec = hn::Vec<RowTag>;
constexpr int kRowLanes = hn::MaxLanes(RowTag());

template <bool kForward>
class TileStep {
 public:
  TileStep(Steps steps, const TileBatch& batch)
      : steps_(steps), batch_(batch), planes_(steps.program->planes) {}

  HWY_INLINE void run() {
    for (std::size_t i = 0; i < batch_.count; ++i) gather(i);
    Planes<sizeof rows_[0]> squares(steps_, {reinterpret_cast<std::byte*>(rows_), batch_.count, 128, 128, 4});
    const bool is_watched = batch_.tallies != nullptr || batch_.ever_alive != nullptr;
    if (is_watched) watch(0);
    for (unsigned generation = 0; generation < steps_.generations; ++generation) {
      squares.step(generation);
      if (is_watched) watch(generation + 1);
    }
    for (std::size_t i = 0; i < batch_.count; ++i) scatter(i);
    if (batch_.populations == nullptr) return;
    for (std::size_t i = 0; i < batch_.count; ++i) {
      const Id id = batch_.ids[i];
      batch_.populations[id] = population(planes_ == 1 ? batch_.to[id] : occupied(i, steps_.generations));
    }
  }

 private:
  static constexpr int kSide = TileRows::kSide;
  static constexpr int kRim = TileRows::kRim;

  static HWY_INLINE void join(const std::uint32_t* own, const std::uint32_t* beside, int count,
                              std::uint32_t* to) {
    for (int y = 0; y < count; y += kRowLanes) {
      const RowVec a = hn::Load(RowTag(), own + y);
      const RowVec b = hn::Load(RowTag(), beside + y);
      hn::Store(kForward ? a | hn::ShiftLeft<kSide>(b)
                         : hn::ShiftLeft<2 * kRim>(a) | hn::ShiftRight<kSide - 2 * kRim>(b),
                RowTag(), to + y);
    }
  }

  HWY_INLINE void gather(std::size_t i) {
    const Quad sources = batch_.sources[batch_.ids[i]];
    for (std::size_t plane = 0; plane < planes_; ++plane) {
      const auto rows = [&](std::size_t k) { return batch_.from[sources[k] * planes_ + plane].rows.data(); };
      constexpr int kBorrowed = kForward ? 0 : kSide - 2 * kRim;
      std::uint32_t* const square = rows_[plane] + 32 * i;
      join(rows(0), rows(1), kSide, square + (kForward ? 0 : 2 * kRim));
      join(rows(2) + kBorrowed, rows(3) + kBorrowed, 2 * kRim, square + (kForward ? kSide : 0));
    }
  }

  HWY_INLINE RowVec centre(std::size_t i, std::size_t plane, unsigned generations, int y) const {
    const RowVec wide = hn::LoadU(RowTag(), rows_[plane] + 32 * i + kRim - generations + y);
    return hn::ShiftRight<kRim>(wide) & hn::Set(RowTag(), (1U << kSide) - 1);
  }

  HWY_INLINE void scatter(std::size_t i) const {
    RowVec changed = hn::Zero(RowTag());
    RowVec changed_in_rim = changed;
    for (std::size_t plane = 0; plane < planes_; ++plane) {
      std::uint32_t* const to = batch_.to[batch_.ids[i] * planes_ + plane].rows.data();
      for (int y = 0; y < kSide; y += kRowLanes) {
        const RowVec now = centre(i, plane, steps_.generations, y);
        const RowVec flipped = now ^ hn::Load(RowTag(), to + y);
        hn::Store(now, RowTag(), to + y);
        changed = changed | flipped;
        if (kForward ? y >= kSide - 2 * kRim : y < 2 * kRim) changed_in_rim = changed_in_rim | flipped;
      }
    }
    const RowVec side = hn::Set(RowTag(), kForward ? 0xffU << (kSide - 2 * kRim) : 0xffU);
    const auto any = [](RowVec bits)
                         HWY_ATTR { return hn::AllTrue(RowTag(), bits == hn::Zero(RowTag())) ? 0U : 1U; };
    batch_.changes[i] =
        any(changed) | any(changed & side) << 1 | any(changed_in_rim) << 2 | any(changed_in_rim & side) << 3;
  }

  HWY_INLINE TileRows occupied(std::size_t i, unsigned generations) const {
    TileRows cells;
    for (int y = 0; y < kSide; y += kRowLanes) {
      RowVec any = centre(i, 0, generations, y);
      for (std::size_t plane = 1; plane < planes_; ++plane) any = any | centre(i, plane, generations, y);
      hn::Store(any, RowTag(), &cells.rows[y]);
    }
    return cells;
  }

  static HWY_INLINE unsigned population(const TileRows& cells) {
    unsigned count = 0;
    for (int y = 0; y < kSide; y += 2) {
      Word pair = 0;
      std::memcpy(&pair, &cells.rows[y], sizeof pair);
      count += hwy::PopCount(pair);
    }
    return count;
  }

  HWY_NOINLINE void watch(unsigned generations) const {
    for (std::size_t i = 0; i < batch_.count; ++i) {
      const TileRows cells = occupied(i, generations);
      if (batch_.ever_alive != nullptr) {
        for (int y = 0; y < kSide; ++y) batch_.ever_alive[batch_.ids[i]].rows[y] |= cells.rows[y];
      }
      if (batch_.tallies == nullptr || generations == 0) continue;
      std::uint32_t columns = 0;
      std::uint32_t rows = 0;
      for (int y = 0; y < kSide; y += kRowLanes) {
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(RowTag(), hn::Load(RowTag(), &cells.rows[y]) != hn::Zero(RowTag()), bits.data());
        rows |= std::uint32_t{bits[0]} << y;
      }
      for (const std::uint32_t row : cells.rows) columns |= row;
      TileTally& tally = batch_.tallies[batch_.ids[i]];
      tally.population[generations - 1] = population(cells);
      tally.columns[generations - 1] = columns;
      tally.rows[generations - 1] = rows;
    }
  }

  alignas(Columns::kWidestVector) std::uint32_t rows_[kMostPlanes][32 * TileBatch::kMost + 16];
  const Steps steps_;
  const TileBatch batch_;
  const std::size_t planes_;
};

inline void step_tiles(Steps steps, const TileBatch& batch) {
  if (batch.forward) return TileStep<true>(steps, batch).run();
  TileStep<false>(steps, batch).run();
}

}  // namespace hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

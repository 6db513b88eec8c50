#include "tiles/survey.hpp"

#include <limits>
#include <numeric>

namespace hashlife {

std::array<Extent, Tiles::kStride> survey(const Tiles& tiles) {
  constexpr std::int64_t kFar = std::numeric_limits<std::int64_t>::max();
  constexpr Box kNowhere{kFar, kFar, -kFar, -kFar};
  std::array<Extent, Tiles::kStride> extents{};
  extents.fill({0, kNowhere});
  Box common = kNowhere;  // lies within all of their boxes
  // The newest tiles tend to be the outermost, and after them most others cannot matter.
  for (Id tile = tiles.end(); tile-- > 1;) {
    const TileTally& tally = tiles.tally(tile);
    if (std::reduce(tally.population.begin(), tally.population.end(), 0U, std::bit_or()) == 0) continue;
    for (std::size_t time = 0; time < extents.size(); ++time)
      extents[time].population += tally.population[time];
    const std::int64_t x = std::int64_t{tiles.place(tile).x} * Tiles::kSide + tiles.grid() * Tiles::kStride;
    const std::int64_t y = std::int64_t{tiles.place(tile).y} * Tiles::kSide + tiles.grid() * Tiles::kStride;
    if (x >= common.left && y >= common.top && x + Tiles::kSide <= common.right &&
        y + Tiles::kSide <= common.bottom)
      continue;
    common = {-kFar, -kFar, kFar, kFar};
    for (std::size_t time = 0; time < extents.size(); ++time) {
      Box& box = extents[time].box;
      if (tally.population[time] > 0) {
        box = box.joined({x + std::countr_zero(tally.columns[time]), y + std::countr_zero(tally.rows[time]),
                          x + 31 - std::countl_zero(tally.columns[time]),
                          y + 31 - std::countl_zero(tally.rows[time])});
      }
      common = {std::max(common.left, box.left), std::max(common.top, box.top),
                std::min(common.right, box.right), std::min(common.bottom, box.bottom)};
    }
  }
  return extents;
}

}  // namespace hashlife

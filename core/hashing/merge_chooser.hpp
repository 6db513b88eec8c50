#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace hashlife {

/// The layers of squares up to this level are always merged.
constexpr unsigned kLeastMergedLevel = 8;

/// Decides how large a square must be for the stream engine to keep its layers apart (see layers.hpp). That
/// costs more than a plain step, and saves nothing in a square that is too small to hold much of
/// both streams. So the level follows the usual gap between them.
class MergeChooser {
 public:
  /// The layers of squares up to this level are merged.
  unsigned level() const { return level_; }

  /// Two layers have passed each other, so many lanes apart.
  void note(std::uint64_t gap) {
    levels_[noted_++] = static_cast<std::uint8_t>(
        std::clamp<unsigned>(std::bit_width(gap) + kLevelsAboveGap, kLeastMergedLevel, kMostMergedLevel));
    if (noted_ < levels_.size()) return;
    noted_ = 0;
    std::ranges::nth_element(levels_, levels_.begin() + levels_.size() / 2);
    level_ = levels_[levels_.size() / 2];
  }

 private:
  // Measured on Gemini, the Orthogonoid and a Demonoid, whose gaps are about 1000, 100 and 0.
  static constexpr unsigned kLevelsAboveGap = 2;
  // Few squares are larger, so there is little more to gain.
  static constexpr unsigned kMostMergedLevel = 13;

  unsigned level_ = kLeastMergedLevel;
  std::array<std::uint8_t, 256> levels_{};
  std::size_t noted_ = 0;
};

}  // namespace hashlife

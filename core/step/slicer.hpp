// A long jump runs as slices, so that there is always a recent whole generation to report, save or stop at.
//
// Slices are powers of two that start at multiples of their length, so their full steps are the very ones
// that a single leap would take. All that slicing adds is the short steps at the top of the tree. Slices
// therefore grow while they are quick or while short steps are a real share of the work, and otherwise stay
// as they are. Work is counted in squares, not seconds, so the same run is always cut the same way.
#pragma once

#include <algorithm>
#include <bit>

#include "hashlife/big_int.hpp"

namespace hashlife {

/// Squares computed.
struct Work {
  std::uint64_t total = 0;
  std::uint64_t on_short_steps = 0;  ///< the part that a longer leap would have saved

  Work& operator+=(Work more) { return *this = {total + more.total, on_short_steps + more.on_short_steps}; }
  friend Work operator-(Work a, Work b) { return {a.total - b.total, a.on_short_steps - b.on_short_steps}; }
};

class Slicer {
 public:
  explicit Slicer(BigInt generations = 0) : left_at_start_(std::move(generations)) {}

  /// On a beat, slices are that many times a power of two, counted from here.
  void set_beat(std::uint64_t odd_part, const BigInt& left) {
    if (odd_part == beat_) return;
    const std::size_t bits = std::bit_width(odd_part);
    exponent_ = std::max<std::size_t>(exponent_ + std::bit_width(beat_), bits + 1) - bits;
    beat_ = odd_part;
    left_at_start_ = left;
  }

  BigInt next(const BigInt& left) const {
    const BigInt length = BigInt(beat_) << exponent_;
    return left < length * 2 ? left : length - (left_at_start_ - left) % length;
  }

  /// The slice from `next` was made on a tree of this level, cost `work`, and leaves `left`.
  void record(const BigInt& left, Work work, std::size_t level) {
    if (work.total >= kQuickWork && work.on_short_steps <= work.total / 16) return;
    // A slice pays for every level above its own. While that is most of its work in a very deep tree, hurry.
    const bool is_shallow = level > exponent_ + kManyLevels && work.on_short_steps > work.total / 2;
    stride_ = is_shallow ? std::min(16 * stride_, level - exponent_) : 1;
    if (is_shallow || ((left_at_start_ - left) / beat_).trailing_zeros() > exponent_) exponent_ += stride_;
  }

  /// True if a slice that has cost `work` so far should be given up for shorter ones: the pattern has become
  /// much harder. What it computed stays in the memo.
  bool overruns(Work work) const {
    return exponent_ > 0 && work.total > 16 * kQuickWork && work.on_short_steps < work.total / 256;
  }
  void shorten(const BigInt& length) {
    const std::size_t cut = std::max<std::size_t>(3, std::exchange(stride_, 1));
    exponent_ = std::max<std::size_t>((length / beat_).bit_length(), cut) - cut;
  }

 private:
  static constexpr std::uint64_t kQuickWork = std::uint64_t{1} << 22;  // about half a second
  static constexpr std::size_t kManyLevels = 48;

  BigInt left_at_start_;
  std::uint64_t beat_ = 1;
  // A shorter slice costs nearly as much as this one, since each must visit the whole pattern.
  std::size_t exponent_ = 8;
  std::size_t stride_ = 1;
};

}  // namespace hashlife

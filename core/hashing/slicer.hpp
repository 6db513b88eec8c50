#pragma once

// A long jump runs as slices, so that there is always a recent whole generation to report, save or stop at.
//
// Slices are powers of two that start at multiples of their length, so their full steps are the very ones
// that a single leap would take. All that slicing adds is the short steps at the top of the tree. Slices
// therefore double while they are quick or while short steps are a real share of the work, and otherwise stay
// as they are. Work is counted in squares, not seconds, so the same run is always cut the same way.

#include "hashing/workshop.hpp"

namespace hashlife {

class Slicer {
 public:
  /// On a beat, slices are that many times as long.
  void set_beat(std::uint64_t odd_part) {
    if (odd_part == beat_) return;
    exponent_ = std::max<std::size_t>(exponent_ + std::bit_width(beat_), std::bit_width(odd_part) + 1) -
                std::bit_width(odd_part);
    beat_ = odd_part;
    done_ = 0;
  }

  BigInt next(const BigInt& left) const {
    const BigInt length = BigInt(beat_) << exponent_;
    return left < length * 2 ? left : length;
  }

  /// The slice from `next` was made, and cost `work`.
  void record(const BigInt& length, Work work) {
    done_ += length;
    const bool should_grow = work.total < kQuickWork || work.on_short_steps > work.total / 16;
    if (should_grow && done_.trailing_zeros() > exponent_) ++exponent_;
  }

  /// True if a slice that has cost `work` so far should be given up for shorter ones: the pattern has become
  /// much harder. What it computed stays in the memo.
  bool overruns(Work work) const {
    return exponent_ > 0 && work.total > 16 * kQuickWork && work.on_short_steps < work.total / 256;
  }
  void shorten(const BigInt& length) {
    exponent_ = std::max<std::size_t>((length / beat_).bit_length(), 3) - 3;
  }

 private:
  static constexpr std::uint64_t kQuickWork = std::uint64_t{1} << 22;  // about half a second

  BigInt done_;
  std::uint64_t beat_ = 1;
  // A shorter slice costs nearly as much as this one, since each must visit the whole pattern.
  std::size_t exponent_ = 8;
};

}  // namespace hashlife

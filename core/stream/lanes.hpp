#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace hashlife {

/// A set of lanes, as up to 32 neighbouring bins of 2^shift lanes each. It is exact while it is narrow. When
/// it grows too wide its bins are doubled, which can only add lanes.
class Lanes {
 public:
  /// What `packed` fills.
  static constexpr unsigned kBits = 62;

  Lanes() = default;
  /// The lanes `first + i`, for each bit i.
  Lanes(std::uint64_t first, std::uint64_t bits) : first_(first), bins_(bits) { fit(); }

  static Lanes unpacked(std::uint64_t word) {
    Lanes lanes;
    lanes.bins_ = word & 0xffffffff;
    lanes.first_ = (word >> 32) % kMostFirst;
    lanes.shift_ = (word >> 56) % 64;
    return lanes;
  }
  std::uint64_t packed() const { return bins_ | first_ << 32 | std::uint64_t{shift_} << 56; }

  /// Adds the lanes of `other`, each plus `offset`, which must be a multiple of the width of its bins.
  void add(Lanes other, std::uint64_t offset = 0) {
    if (other.bins_ == 0) return;
    other.first_ += offset >> other.shift_;
    if (bins_ == 0) {
      *this = other;
    } else {
      while (shift_ != other.shift_ || distance(other) >= 32)
        (shift_ <= other.shift_ ? *this : other).widen();
      const std::uint64_t first = std::min(first_, other.first_);
      bins_ = bins_ << (first_ - first) | other.bins_ << (other.first_ - first);
      first_ = first;
    }
    fit();
  }

  /// How far it is from one set to the other, at the least. 0 if they interleave, or if either is empty.
  friend std::uint64_t gap(const Lanes& a, const Lanes& b) {
    if (a.bins_ == 0 || b.bins_ == 0) return 0;
    const std::uint64_t later = std::max(a.begin(), b.begin());
    return later - std::min({a.end(), b.end(), later});
  }

  friend bool overlap(Lanes a, Lanes b) {
    if (a.bins_ == 0 || b.bins_ == 0) return false;
    while (a.shift_ != b.shift_) (a.shift_ < b.shift_ ? a : b).widen();
    if (a.first_ > b.first_) std::swap(a, b);
    return a.distance(b) < 32 && (a.bins_ & b.bins_ << a.distance(b)) != 0;
  }

 private:
  static constexpr std::uint64_t kMostFirst = std::uint64_t{1} << 24;

  std::uint64_t begin() const { return first_ << shift_; }
  std::uint64_t end() const { return (first_ + std::bit_width(bins_)) << shift_; }

  std::uint64_t distance(const Lanes& other) const {
    return std::max(first_, other.first_) - std::min(first_, other.first_);
  }

  void widen() {
    std::uint64_t wide = 0;
    for (; bins_ != 0; bins_ &= bins_ - 1)
      wide |= std::uint64_t{1} << ((std::countr_zero(bins_) + first_ % 2) / 2);
    bins_ = wide;
    first_ /= 2;
    ++shift_;
  }

  void fit() {
    const int unused = std::countr_zero(bins_) % 64;
    first_ = bins_ == 0 ? 0 : first_ + unused;
    bins_ >>= unused;
    while (bins_ >> 32 != 0 || first_ >= kMostFirst) widen();
  }

  std::uint64_t first_ = 0;
  std::uint64_t bins_ = 0;  // bit 0 is set unless there are no lanes
  unsigned shift_ = 0;
};

}  // namespace hashlife

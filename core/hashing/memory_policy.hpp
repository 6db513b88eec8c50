#pragma once

#include "hashing/thinner.hpp"

namespace hashlife {

/// How leaps live under the memory cap. Work is counted in squares computed.
class MemoryPolicy {
 public:
  MemoryPolicy(Store& store, std::uint64_t least_epoch) : store_(store), thinner_(store, least_epoch) {}

  /// The most squares of one level that go down the recursion together.
  std::size_t widest_batch() const;
  /// For `Table::touch`; 0 while the cap is too far off to be worth the cost.
  std::uint8_t clock(std::uint64_t work) const;
  /// Collects, after memory has run out `failures` times in a row with no work done. Returns what was
  /// dropped, by level. Throws `MemoryError` if too little room is left to go on.
  std::vector<std::size_t> make_room(std::span<const Pending> pending, int failures, std::uint64_t work);
  /// Whether the leap should unwind for a `review`, which may collect although there is room.
  bool wants_review(std::uint64_t work) const { return thinner_.is_due(work); }
  std::vector<std::size_t> review(std::span<const Pending> pending, std::uint64_t work);
  std::uint64_t collections() const { return collections_ + thinnings_; }
  /// A cap that would do, while most of the work is on results that were dropped; otherwise 0.
  std::size_t memory_wanted() const;
  /// Lets go of the few squares that it holds as samples.
  void forget() {
    meter_.reset();
    thinner_.forget();
  }

 private:
  class ThrashMeter;

  /// The squares that have been added since memory last ran out, at the most.
  std::uint64_t filled(std::uint64_t work) const { return std::max(most_filled_, work - work_when_empty_); }

  Store& store_;
  Thinner thinner_;
  std::shared_ptr<ThrashMeter> meter_;
  std::uint64_t collections_ = 0;  // for want of room
  std::uint64_t thinnings_ = 0;
  std::uint64_t work_when_empty_ = 0;
  std::uint64_t most_filled_ = 0;
};

}  // namespace hashlife

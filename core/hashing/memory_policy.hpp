#pragma once

#include "store/collector.hpp"

namespace hashlife {

/// How leaps live under the memory cap. Work is counted in squares computed.
class MemoryPolicy {
 public:
  explicit MemoryPolicy(Store& store) : store_(store) {}

  /// The most squares of one level that go down the recursion together.
  std::size_t widest_batch() const;
  /// For `Table::touch`; 0 while the cap is too far off to be worth the cost.
  std::uint8_t clock(std::uint64_t work) const;
  /// Collects, after memory has run out `failures` times in a row with no work done. Returns what was
  /// dropped, by level. Throws `MemoryError` if too little room is left to go on.
  std::vector<std::size_t> make_room(std::span<const Pending> pending, int failures, std::uint64_t work);
  std::uint64_t collections() const { return collections_; }
  /// A cap that would do, while most of the work is on results that were dropped; otherwise 0.
  std::size_t memory_wanted() const;
  /// Lets go of the few squares that it holds to measure that.
  void forget() { meter_.reset(); }

 private:
  class ThrashMeter;

  Store& store_;
  std::shared_ptr<ThrashMeter> meter_;
  std::uint64_t collections_ = 0;
  std::uint64_t work_at_collection_ = 0;
};

}  // namespace hashlife

#pragma once

// Which entries of the memo are worth keeping.
//
// Most entries are wanted at one time only, so any that was wanted again ranks above all of those; among
// equals, the one that was wanted last.
//
// Each table is due equally many entries, so that the small tables of high levels, whose results cost most to
// lose, stay whole. Those whose results are cheap pool their shares, and one cut serves them all. That gives
// the room to the levels at which the pattern repeats.

#include "store/table.hpp"

namespace hashlife {

/// The entries of one table, in order of worth.
class Ranking {
 public:
  /// Times of use from here up are since the last collection, and those below are before it.
  static constexpr std::uint8_t kFirstTick = 128;

  /// `added_below` counts the entries that the tables of lower levels have gained since the last collection.
  Ranking(SquareTable& table, std::size_t added_below, WorkerPool& pool);

  /// Sets the `quota` of each, so that they come to about `entries` and no more, and returns their sum.
  static std::size_t share_out(std::span<Ranking* const> tables, std::size_t entries);
  /// Sets the flags of about the `quota` best entries.
  void mark_best(std::uint8_t* flags) const;

  /// What an entry's `last_used` becomes at a collection: it moves into the lower half of the clock.
  static std::uint8_t aged(std::uint8_t last_used) { return last_used / 4 * 2 + last_used % 2; }

 private:
  static constexpr std::size_t kGrades = 64;
  static constexpr std::size_t kStepsInGrade = 256;  // so that a cut can fall within a grade

  std::size_t count_best(std::size_t steps) const;

  WorkerPool* pool_;
  const std::uint8_t* last_used_;
  std::size_t size_;
  bool is_costly_;
  std::size_t stride_;                             // a sample is enough to place a cut
  std::array<std::uint16_t, kGrades + 1> best_{};  // the samples in so many of the best grades
  std::size_t quota_ = 0;
};

}  // namespace hashlife

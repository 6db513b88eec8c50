#pragma once

#include "hashlife/findings.hpp"

namespace hashlife {

/// An index knows each of the first so many generations of a pattern that fits in a square of this side.
constexpr std::uint64_t kIndexedGenerations = 1024;
constexpr std::int64_t kIndexedSide = 24;

struct SparkSource {
  Finding finding;  ///< its `rle` is turned so that it makes the spark as that was given
  Point corner;     ///< where to put the top left corner of `rle`, for the spark to be in its own place
  std::uint64_t generation;  ///< the first at which the whole pattern is the spark
  Rule rule;

  static const Fields<SparkSource>& fields();
};

struct SparkSources {
  Rule rule;
  std::uint64_t searched = 0;        ///< how many patterns the index holds
  bool is_complete = false;          ///< false if its sweep was stopped, or was only one part
  std::vector<SparkSource> sources;  ///< the soonest first
};

/// The patterns that pass through `spark`, in any orientation, from the file of a sweep that had `index` set.
/// Each is run to make sure. Throws `InputError` if the spark is too large, or names another rule than Life
/// or the index's.
SparkSources find_spark(const Pattern& spark, const std::filesystem::path& index,
                        const Control& control = {});

}  // namespace hashlife

#pragma once

#include <random>

#include "hashing/hashlife.hpp"

namespace hashlife {

/// Measures the beat of a machine (see step/step_plan.hpp). Now and then a few of the squares that Hashlife
/// has just computed are run on tiles, and each tile that changes votes for the time in which it comes back.
/// A pattern has a beat only while nearly all of the votes agree, which they never do on what travels.
class BeatFinder {
 public:
  /// Measures afresh, if enough work has been done since it last did.
  void review(Hashlife& engine, Node pattern);
  /// 1 for none.
  std::uint64_t beat() const { return beat_; }

 private:
  // The share of a square's changing tiles by the odd part of their periods; 0 for those that do not come
  // back.
  using Votes = std::map<std::uint64_t, double>;

  void measure(const Hashlife& engine);
  Node recent_square(const Hashlife& engine);
  static void add_votes(const Hashlife& engine, Node square, Votes& votes);

  std::uint64_t beat_ = 1;
  std::uint64_t next_review_ = 1 << 15;
  std::vector<std::uint64_t> lookups_;  // by level, at the last review
  std::minstd_rand random_;
};

}  // namespace hashlife

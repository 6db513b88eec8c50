#pragma once

#include <map>
#include <random>

#include "hashing/workshop.hpp"

namespace hashlife {

/// Finds the beat of a machine (see hashing/step_plan.hpp). Now and then a few of the squares that Hashlife
/// has just computed are run on tiles, and each tile that changes votes for the time in which it comes back.
/// A beat wins on machines that stand still and loses on whatever travels, so it is kept only while nearly
/// all of the votes agree.
class BeatFinder {
 public:
  /// Sets `found_beat` afresh, if enough work has been done since it last did.
  void review(Workshop& shop, Node pattern);

 private:
  // The share of a square's changing tiles by the odd part of their periods; 0 for those that do not come
  // back.
  using Votes = std::map<std::uint64_t, double>;

  Node recent_square(const Workshop& shop);
  static void add_votes(const Workshop& shop, Node square, Votes& votes);

  std::uint64_t next_review_ = 1 << 15;
  std::vector<std::uint64_t> lookups_;  // by level, at the last review
  std::minstd_rand random_;
};

}  // namespace hashlife

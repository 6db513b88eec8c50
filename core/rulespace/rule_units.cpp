#include "rulespace/rule_units.hpp"

#include <cmath>

namespace hashlife {

std::optional<RuleBranch> RuleUnits::next() {
  // Units start small, so that a short search is shared out too. They grow, since every part of a search
  // makes all the cuts, but stay small enough for their solutions to be held.
  const double largest = std::clamp(64 * std::sqrt(paths_), 0x1p15, 0x1p22);
  while (!waiting_.empty()) {
    RuleBranch off = waiting_.back();
    const auto [paths, fork] = tree_->sound(off);
    if (!fork || paths <= largest) {
      paths_ += paths;
      waiting_.pop_back();
      return off;
    }
    for (std::size_t i = 0; i < kTransitionCount; ++i) {
      if (terms_.choice_of[i] != *fork) continue;
      waiting_.back().least.set(i);
      off.most.reset(i);
    }
    waiting_.push_back(off);
  }
  return std::nullopt;
}

}  // namespace hashlife

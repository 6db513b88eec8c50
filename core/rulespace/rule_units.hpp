// The tree of evolutions is very uneven, and nothing is known of it beforehand. So it is cut into units of
// work on the way: a branch that seems small is a unit, and any other is split at its first fork. Only the
// terms decide the cuts, so every machine numbers the units alike, and saved searches depend on that.
#pragma once

#include "rulespace/rule_tree.hpp"

namespace hashlife {

class RuleUnits {
 public:
  /// The terms must outlive it.
  RuleUnits(const RuleTerms& terms, const Control& control)
      : terms_(terms), tree_(RuleTree::of(terms, control)), waiting_{terms.root} {}

  /// None after the last.
  std::optional<RuleBranch> next();

 private:
  const RuleTerms& terms_;
  std::unique_ptr<RuleTree> tree_;
  std::vector<RuleBranch> waiting_;
  double paths_ = 0;  // in all units so far, by estimate
};

}  // namespace hashlife

// The evolutions of one pattern in all rules form a tree. The pattern is run with its transitions undecided,
// and where a generation needs one, there is a fork: it is off, or it is on. So each point of the tree stands
// for a range of rules, and no rule is on two paths.
#pragma once

#include "rulespace/rule_terms.hpp"

namespace hashlife {

class RuleTree {
 public:
  using Found = std::function<void(Solution)>;

  static constexpr unsigned kNumberBits = 40;

  struct Sounding {
    double paths = 0;                 ///< an estimate of how many `list` would start
    std::optional<std::size_t> fork;  ///< the first choice that can go either way
  };

  /// The terms must outlive it. All its work throws `Cancelled` if the control says so.
  static std::unique_ptr<RuleTree> of(const RuleTerms& terms, Control control);
  virtual ~RuleTree() = default;

  /// Every evolution of this branch in which the pattern comes back within the limits of the terms.
  virtual void list(const RuleBranch& branch, const Found& found) = 0;
  /// Follows one random path from the root for each number, which has at most `kNumberBits`. With one seed,
  /// no two numbers give the same solution.
  virtual void try_paths(Range numbers, std::uint64_t seed, const Found& found) = 0;
  /// It gives the same answer on every machine.
  virtual Sounding sound(const RuleBranch& branch) = 0;
};

}  // namespace hashlife

#pragma once

#include "base/spot.hpp"
#include "hashlife/rule_space.hpp"

namespace hashlife {

/// A range of rules, in the form that the search works with.
struct RuleBranch {
  TransitionSet least;
  TransitionSet most;

  /// A character for each transition: 1 if it is on, 0 if it is off, and - if it is undecided.
  std::string text() const;
  static std::optional<RuleBranch> parse(std::string_view text);
};

/// One of a query's `speeds`.
class SpeedFilter {
 public:
  explicit SpeedFilter(std::string_view text);

  const std::string& name() const { return name_; }
  bool holds(const Solution& solution) const;

 private:
  std::string name_;
  unsigned directions_ = 0;
  std::uint64_t major_ = 0;
  std::optional<std::uint64_t> minor_;
  std::uint64_t period_ = 0;  // 0 for any speed
};

/// A query that has been checked, with all its defaults worked out.
struct RuleTerms {
  /// Throws `InputError` if the query cannot be run.
  RuleTerms(const Pattern& pattern, const RuleQuery& query);

  /// Of no solutions yet.
  RuleSpace blank() const;
  bool wants(const Solution& solution) const;

  Spots start;  ///< its bounds start at (0,0)
  unsigned width;
  unsigned height;
  Between period;
  Between population;
  std::vector<SpeedFilter> speeds;
  bool totalistic;
  std::optional<std::string> seed;
  /// Transitions that are decided together are one choice, which goes by the first of them.
  std::array<std::uint8_t, kTransitionCount> choice_of{};
  RuleBranch root;
};

}  // namespace hashlife

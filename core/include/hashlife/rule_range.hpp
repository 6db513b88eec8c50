#pragma once

#include "hashlife/isotropic.hpp"
#include "hashlife/pattern.hpp"

namespace hashlife {

/// The isotropic rules that have every transition of `min_rule`, and none that `max_rule` lacks. Those in
/// which a pattern goes through the same generations are always such a range. The default has all without B0.
struct RuleRange {
  class Iterator;

  std::string min_rule = "B/S";
  std::string max_rule = "B12345678/S012345678";
  unsigned free_transitions = kTransitionCount - 1;  ///< there are 2 to this power of such rules
  BigInt generations;                                ///< how many were looked at, if it is a pattern's

  /// Both throw `InputError` if `least` has a transition that `most` lacks.
  static RuleRange between(const TransitionSet& least, const TransitionSet& most);
  static RuleRange between(const Rule& least, const Rule& most);

  TransitionSet least() const;
  TransitionSet most() const;
  BigInt size() const { return BigInt::power_of_two(free_transitions); }
  /// The rule's grid does not matter.
  bool contains(const Rule& rule) const;
  /// The rules are numbered from 0, which is `min_rule`. Throws `InputError` for a number that none has.
  Rule at(const BigInt& number) const;
  /// So many different rules, all equally likely, and the same for the same seed. Throws `InputError` for
  /// more than there are, or than a million.
  std::vector<Rule> sample(std::size_t count, std::string_view seed, const Control& control = {}) const;
  Iterator begin() const;
  Iterator end() const;

  /// The rules that are in both; none if there are none.
  friend std::optional<RuleRange> operator&(const RuleRange& a, const RuleRange& b);
  friend bool operator==(const RuleRange& a, const RuleRange& b) {
    return a.least() == b.least() && a.most() == b.most();
  }

  static const Fields<RuleRange>& fields();
};

/// Gives the rules in the order of their numbers.
class RuleRange::Iterator {
 public:
  using value_type = Rule;
  using difference_type = std::ptrdiff_t;

  Iterator() = default;
  Iterator(const RuleRange& range, BigInt number)
      : least_(range.least()), most_(range.most()), number_(std::move(number)) {}

  Rule operator*() const;
  Iterator& operator++() { return number_ += 1, *this; }
  void operator++(int) { ++*this; }
  friend bool operator==(const Iterator&, const Iterator&) = default;

 private:
  TransitionSet least_;
  TransitionSet most_;
  BigInt number_;
};

/// True for a two-state isotropic rule of range 1 without B0, or its History, on the open plane.
bool has_rule_range(const Rule& rule);

/// Costs about as much as the jump. Throws `InputError` unless `has_rule_range`.
RuleRange rule_range(const Pattern& pattern, const BigInt& generations, const Control& control = {});

}  // namespace hashlife

// A rule range as a set of rules. `rule_range.cpp` finds that of a pattern.

#include <set>

#include "base/digests.hpp"
#include "hashlife/error.hpp"
#include "hashlife/rule_range.hpp"
#include "pattern/describe.hpp"

namespace hashlife {
namespace {

// The free transitions take the number's bits, the lowest first.
Rule numbered_rule(TransitionSet least, const TransitionSet& most, const BigInt& number) {
  for (std::size_t i = 0, bit = 0; i < kTransitionCount; ++i) {
    if (most[i] && !least[i]) least[i] = number.bit(bit++);
  }
  return rule_with(least);
}

}  // namespace

RuleRange RuleRange::between(const TransitionSet& least, const TransitionSet& most) {
  if (const TransitionSet excess = least & ~most; excess.any()) {
    throw InputError("the range holds no rule, since " + rule_name(least) + " has " +
                     transition_names(excess)[0] + " and " + rule_name(most) + " lacks it");
  }
  return {rule_name(least), rule_name(most), static_cast<unsigned>((most ^ least).count())};
}

RuleRange RuleRange::between(const Rule& least, const Rule& most) {
  return between(transitions_of(least), transitions_of(most));
}

TransitionSet RuleRange::least() const { return transitions_of(Rule::parse(min_rule)); }
TransitionSet RuleRange::most() const { return transitions_of(Rule::parse(max_rule)); }

bool RuleRange::contains(const Rule& rule) const {
  const std::optional<TransitionSet> own = transitions_if_isotropic(rule);
  return own && (least() & ~*own).none() && (*own & ~most()).none();
}

Rule RuleRange::at(const BigInt& number) const {
  if (number.is_negative() || number >= size())
    throw InputError("the rules of this range are numbered from 0 to " + with_commas(size() - 1));
  return numbered_rule(least(), most(), number);
}

// Floyd's way to choose a set, which needs no second tries.
std::vector<Rule> RuleRange::sample(std::size_t count, std::string_view seed, const Control& control) const {
  const BigInt limit = std::min<BigInt>(size(), 1'000'000);
  if (count > limit) throw InputError("a sample of this range has at most " + with_commas(limit) + " rules");
  const TransitionSet low = least();
  const TransitionSet high = most();
  std::set<BigInt> taken;
  std::vector<Rule> rules;
  for (BigInt last = size() - count; rules.size() < count; last += 1) {
    control.check();
    BigInt random;
    for (const std::uint8_t byte : sha256(std::string(seed) + " " + std::to_string(rules.size())))
      random = random * 256 + byte;
    const BigInt drawn = random % (last + 1);
    rules.push_back(numbered_rule(low, high, *taken.insert(taken.contains(drawn) ? last : drawn).first));
  }
  return rules;
}

RuleRange::Iterator RuleRange::begin() const { return {*this, 0}; }
RuleRange::Iterator RuleRange::end() const { return {*this, size()}; }
Rule RuleRange::Iterator::operator*() const { return numbered_rule(least_, most_, number_); }

std::optional<RuleRange> operator&(const RuleRange& a, const RuleRange& b) {
  const TransitionSet least = a.least() | b.least();
  const TransitionSet most = a.most() & b.most();
  if ((least & ~most).any()) return std::nullopt;
  return RuleRange::between(least, most);
}

DESCRIBE(RuleRange,
         {"RuleRange",
          "The isotropic rules with every transition of `min_rule`, and none that `max_rule` lacks."},
         {{"generations/", GET(it.generations)},
          {"min_rule", GET(it.min_rule)},
          {"max_rule", GET(it.max_rule)},
          {"free_transitions", GET(it.free_transitions),
           "of the 102; there are 2 to this power of such rules", kDetail},
          {"/generations", GET(it.generations), "how many were looked at, if it is a pattern's"}})

}  // namespace hashlife

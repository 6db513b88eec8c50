// An isotropic rule is a set of transitions: births and survivals, each for one arrangement of the eight
// neighbours up to turns and flips. They are named by Hensel's letters.
#pragma once

#include <bitset>
#include <optional>
#include <string>
#include <vector>

#include "hashlife/rule.hpp"

namespace hashlife {

constexpr std::size_t kTransitionCount = 102;

/// The bits are in the order B0, B1c, B1e, B2a, ... B8, S0, ... S8.
using TransitionSet = std::bitset<kTransitionCount>;

/// `B3a`, by its place in a set.
const std::string& transition_name(std::size_t transition);
std::vector<std::string> transition_names(const TransitionSet& transitions);
/// Of one name, such as `B3a`, `S2` or `S4-k`. Throws `InputError` for any other text.
TransitionSet transitions_named(std::string_view name);
/// The place in a set of the transition that decides an entry of a `Rule::Table`.
std::size_t transition_at(std::size_t block);

/// None unless the rule, or the base of a History rule, is an isotropic two-state rule of range 1.
std::optional<TransitionSet> transitions_if_isotropic(const Rule& rule);
/// The same, but throws `InputError`.
TransitionSet transitions_of(const Rule& rule);

/// Golly's spelling of the rule with just these. It is far quicker than making the rule.
std::string rule_name(const TransitionSet& transitions);
inline Rule rule_with(const TransitionSet& transitions) { return Rule::parse(rule_name(transitions)); }

}  // namespace hashlife

// What a census says of an object besides its apgcode.
#pragma once

#include "hashlife/counts.hpp"
#include "hashlife/rule.hpp"

namespace hashlife {

/// The `common_name` of the object that has this apgcode in this rule, if it goes through the same
/// generations as in Life; otherwise empty. In a rule of longer range only still lifes have names.
std::string name_in_rule(std::string_view apgcode, const Rule& rule);

/// `c/4 diagonal`, `17c/45 orthogonal`, `(23,5)c/79`; empty for no displacement.
std::string speed_name(const Point& displacement, const BigInt& period);

/// The speed of each ship of a census, by apgcode. It runs each for one period.
Named<std::string> speeds_in(const std::vector<CensusEntry>& census, const Rule& rule);

}  // namespace hashlife

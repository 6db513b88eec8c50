#pragma once

// What we add to Macrocell, all in places that other programs pass over. The first line is
//
//     [M2] (hashlife) format=1 root=12 rule=B2o/S2m34H
//
// `root` is the level of the last node, or 0 if there is none, so a file that is cut short is known by it.
// `rule` is our spelling, where `#R` has another that Golly reads. A program that saves the pattern again
// writes a first line of its own, so this one never describes other cells.

#include "hashlife/rule.hpp"

namespace hashlife {

constexpr std::string_view kMacrocellBanner = "[M2] (hashlife) format=1";
/// Each line of a rule's file comes after this, and the rest of a long one after this and a plus.
constexpr std::string_view kRuleComment = "#C hashlife-rule";

/// Why Golly cannot open a Macrocell file in this rule; empty if it can.
std::string macrocell_warning(const Rule& rule);

}  // namespace hashlife

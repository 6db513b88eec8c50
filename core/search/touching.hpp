#pragma once

#include "hashlife/rule.hpp"

namespace hashlife {

/// Censuses before version 3, and findings and rows of version 1, took cells to touch if they were in range
/// along both axes, or within the hexagon of a hexagonal rule. This is true if that is the rule's own
/// neighbourhood, so that their objects are today's.
bool touches_as_of_old(const Rule& rule);

/// The reason to give where it is not.
constexpr const char* kTouchedOtherwise =
    "it joined cells into one object that do not touch in this rule's neighbourhood";

}  // namespace hashlife

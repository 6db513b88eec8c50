#pragma once

#include <string_view>

#include "base/spot.hpp"
#include "hashlife/rule.hpp"

namespace hashlife {

/// The cells of `make_soup`, in reading order. Throws `InputError` for an unknown symmetry.
Spots soup_cells(std::string_view id, std::string_view symmetry, bool is_hexagonal = false);

/// True if hexagonal rules have their own layout for this symmetry: the mirror image of the usual one.
bool has_hexagonal_layout(std::string_view symmetry);

/// Throws `InputError`, and names those that it has, if the rule would not keep the symmetry of such soups.
void check_rule_keeps(const Rule& rule, std::string_view symmetry);

}  // namespace hashlife

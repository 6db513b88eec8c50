#pragma once

#include <string_view>

#include "hashlife/rule.hpp"

namespace hashlife {

struct NamedTable {
  std::string name;
  Rule::Table table;
  unsigned neighbours = 511 - Rule::kCentre;
};

/// Reads a totalistic (`B3/S23`, `23/3`, `B2/S34H`) or isotropic (`B2-a/S12`, `B2o/S2m34H`) rule, given in
/// lower case with no blanks. Throws `InputError` with the cause alone.
NamedTable parse_birth_survival(std::string_view text);

}  // namespace hashlife

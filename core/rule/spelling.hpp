#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rule/birth_survival.hpp"

namespace hashlife {

/// A rule that its name describes in full.
struct Spelling {
  NamedTable rule;
  std::string base_name;  ///< of a History rule's two-state base
  Rule::Family family;
  unsigned states;
};

/// Reads a two-state, Generations or History rule, given with no blanks and no grid. None if the text does
/// not look like one; throws `InputError`, with the cause alone, if it is a bad one.
std::optional<Spelling> parse_spelling(std::string text);

/// Why a rule cannot be run, if it belongs to a well-known family that is lacking; otherwise empty.
std::string_view unsupported_family(std::string_view text);

}  // namespace hashlife

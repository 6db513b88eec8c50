#pragma once

#include <string_view>

#include "rule/birth_survival.hpp"

namespace hashlife {

/// Reads the two-state part of a rule, given with no blanks and no grid. None if the text does not look like
/// one; throws `InputError`, with the cause alone, if it is a bad one.
std::optional<NamedTable> parse_table(const std::string& text, bool many_states);
/// The same for a name such as `LifeHistory`. Its background must not flip.
std::optional<NamedTable> parse_table_before(const std::string& text, std::string_view suffix);
/// `MAP` and 86 characters.
std::string map_name(const Rule::Table& table);
/// `MAP` and 22 characters, for an isotropic hexagonal rule: both of Golly's orders of bits then agree.
std::string hexagonal_map_name(const Rule::Table& table);

/// Why a rule cannot be run, if it belongs to a well-known family that is lacking; otherwise empty.
std::string_view unsupported_family(std::string_view text);

}  // namespace hashlife

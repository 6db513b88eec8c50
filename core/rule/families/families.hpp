#pragma once

// Each family reads its own spellings, given with no blanks and no grid. It returns null if the text does not
// look like one of them, and throws `InputError`, with the cause alone, if it is a bad one.

#include "rule/model.hpp"
#include "rule/spelling.hpp"

namespace hashlife {

Model parse_two_state(const std::string& text);
Model parse_generations(const std::string& text);
Model parse_history(const std::string& text);

/// The two-state rule with the table of a many-state one.
Model two_state_base(NamedTable rule);

}  // namespace hashlife

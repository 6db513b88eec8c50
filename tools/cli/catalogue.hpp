#pragma once

// The one description of the program, from which the parser, the manual page and the completions are made.

#include <array>
#include <string_view>

#include "cli/command.hpp"

namespace hashlife::cli {

constexpr std::string_view kPurpose =
    "Jumps Life patterns any number of generations, exactly, and answers questions about them.";

constexpr std::array<std::string_view, 3> kConventions{
    "FILE is a pattern in any usual format, packed or not; - for standard input; or an RLE string or "
    "apgcode.",
    "Counts are exact: 1000000, 1,000,000, 1e6, 2.5e9, 10^12, 2^40.",
    "Exit status: 0 done, 1 a check answered no, 2 bad input, 3 could not finish, 130 or 143 interrupted."};

std::vector<Command> all_commands();

inline bool is_positional(const Option& option) { return !option.names.starts_with('-'); }

}  // namespace hashlife::cli

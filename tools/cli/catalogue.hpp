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

Command run_command();
Command info_command();
Command convert_command();
Command verify_command();
Command diff_command();
Command period_command();
Command identify_command();
Command settle_command();
Command split_command();
Command when_command();
Command series_command();
Command rewind_command();
Command edit_command();
Command combine_command();
Command find_command();
Command metafy_command();
Command render_command();
Command view_command();
Command batch_command();
Command soup_command();
Command census_command();
Command collide_command();
Command spark_command();
Command synthesis_command();
Command bench_command();
Command manual_command();
Command completion_command();

}  // namespace hashlife::cli

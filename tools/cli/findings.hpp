#pragma once

// What `period`, `settle` and `identify` report alike.

#include "cli/report.hpp"
#include "hashlife/period.hpp"
#include "hashlife/settle.hpp"

namespace hashlife::cli {

constexpr const char* kSeeIdentify =
    "If it is a gun or a puffer, or sends out ships, 'hashlife identify' says what it is.";

/// All but the code and the name.
void add_measures(Report& report, const ObjectFacts& facts);
void add_census(Report& report, const std::vector<CensusEntry>& census, bool for_people = true);

}  // namespace hashlife::cli

#pragma once

#include "cli/report.hpp"
#include "hashlife/split.hpp"

namespace hashlife::cli {

/// A table for people, or else the list `objects` of the JSON.
void add_pieces(Report& report, const std::vector<Piece>& pieces, bool for_people);

}  // namespace hashlife::cli

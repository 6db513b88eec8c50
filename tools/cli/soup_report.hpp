#pragma once

#include "cli/report.hpp"
#include "hashlife/census.hpp"

namespace hashlife::cli {

/// It depends on the census alone, so that equal censuses print alike.
Report census_report(const Census& census);

}  // namespace hashlife::cli

#pragma once

#include "cli/report.hpp"
#include "hashlife/findings.hpp"

namespace hashlife::cli {

/// All but the results. It depends on the findings alone, so that equal ones print alike.
Report findings_report(const Findings& findings);

}  // namespace hashlife::cli

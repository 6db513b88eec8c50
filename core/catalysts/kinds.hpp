#pragma once

#include "catalysts/problem.hpp"

namespace hashlife::catalysts {

/// The live cells of a catalyst or a wanted pattern, with their bounds at (0,0). Throws `InputError`, calling
/// it `what`, if it is empty, too large, or in a rule that is neither Life nor this one.
Spots small_cells(const Pattern& pattern, const Rule& rule, const std::string& what);

/// The job's catalysts, each once. Neither their order nor how they were drawn makes a difference.
std::vector<Problem::Kind> kinds_of(const CatalystJob& job, collisions::SmallWorld& world);

/// Each distinct orientation that the rule allows.
std::vector<Form> forms_of(const Spots& cells, const Spots& anchors, const collisions::SmallWorld& world,
                           unsigned kind = 0);

}  // namespace hashlife::catalysts

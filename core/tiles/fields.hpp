#pragma once

#include "kernel/program.hpp"
#include "step/field.hpp"

namespace hashlife {

/// The tile engine's field: tiles if `Tiles::can_run` the rule, and patches if it is wide.
std::unique_ptr<Field> load_field(Store& store, const Program& program, const FieldStepper::Start& start);

}  // namespace hashlife

#pragma once

#include "kernel/kernel.hpp"

namespace hashlife {

/// Steps the columns by a circuit with no ternary gates, where there can be no `MachineCode`.
void interpret(const Circuit& circuit, const Columns& columns);

}  // namespace hashlife

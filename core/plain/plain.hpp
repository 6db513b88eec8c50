#pragma once

// The yardstick: one generation at a time, on a list of cells, straight from the rule's table. It shares no
// stepping or tree code with the engine, and is written to be checked by reading, not to be quick.

#include "hashlife/rule.hpp"

namespace hashlife {

/// The cells at `generation + 1`, given those at `generation`. Both lists are in reading order, and hold the
/// cells that differ from the background: the live ones, unless the rule has B0.
std::vector<Point> plain_step(const std::vector<Point>& cells, const Rule& rule, const BigInt& generation);

/// The same for any number of states. The lists hold the cells that are not in state 0. `poll` is called
/// now and then, and may throw.
std::vector<Cell> plain_step_states(const std::vector<Cell>& cells, const Rule& rule,
                                    const BigInt& generation, const std::function<void()>& poll = {});

}  // namespace hashlife

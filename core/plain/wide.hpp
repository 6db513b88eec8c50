#pragma once

#include "hashlife/rule.hpp"

namespace hashlife {

/// `plain_step_states` for a wide rule.
std::vector<Cell> plain_wide_step(const std::vector<Cell>& cells, const Rule& rule, const BigInt& generation,
                                  const std::function<void()>& poll = {});

}  // namespace hashlife

#pragma once

#include "hashlife/rule.hpp"

namespace hashlife {

/// Advances a board of 0 and 1 in place. The cells beyond its edges are dead, unless `rule` has a grid, which
/// must then be of the board's size. Throws `InputError`, leaving the board as it was, if it is ragged or
/// holds another value.
void advance_board(std::vector<std::vector<int>>& board, const BigInt& generations = 1,
                   const Rule& rule = {});

}  // namespace hashlife

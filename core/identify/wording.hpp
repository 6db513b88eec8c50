#pragma once

#include "hashlife/identify.hpp"

namespace hashlife {

/// `north`, `south-east` and so on; empty for no move.
std::string direction_of(const Point& move);

/// The answer for people, about a pattern that was followed from the generation `start` to `reached`.
std::string sentence_of(const Identity& identity, const BigInt& start, const BigInt& reached);

}  // namespace hashlife

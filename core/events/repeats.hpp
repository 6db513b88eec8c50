#pragma once

#include "hashlife/when.hpp"

namespace hashlife {

/// `when` for `Condition::Kind::kRepeats`, up to the generation `end`.
Events when_it_repeats(const Pattern& start, const BigInt& end, const WhenOptions& options);

}  // namespace hashlife

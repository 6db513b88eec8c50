#pragma once

#include <span>

#include "hashlife/pattern.hpp"

namespace hashlife {

/// A pattern that becomes this one in `generations`, made by running each of its objects backwards; none if
/// they would have met. Its generation stops at 0, or at 1 where the background needs that.
/// Throws `InputError` unless the pattern is periodic, or is made of separate periodic objects.
std::optional<Pattern> rewind(const Pattern& pattern, const BigInt& generations, const Control& control = {});

/// Copies of a spaceship on its own lane. Each is as many generations behind the one before as its gap says;
/// the first gap counts from `ship` itself. Throws `InputError` if they are too close to fly.
Pattern ship_stream(const Pattern& ship, std::span<const BigInt> gaps, const Control& control = {});

/// The gaps for which `ship_stream` gives these cells. Throws `InputError` if there are none such.
std::vector<BigInt> stream_gaps(const Pattern& stream, const Pattern& ship, const Control& control = {});

}  // namespace hashlife

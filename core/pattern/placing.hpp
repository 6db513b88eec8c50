#pragma once

// Measuring and laying out patterns, for arguments about where their parts will be.

#include "hashlife/pattern.hpp"

namespace hashlife {

inline Rect extent_or_none(const Pattern& pattern) { return pattern.extent().value_or(Rect{}); }
inline Point scaled(const Point& step, const BigInt& count) { return {step.x * count, step.y * count}; }
/// The moves of a king.
inline BigInt length_of(const Point& step) { return std::max(step.x.abs(), step.y.abs()); }
/// In reading order.
Point first_cell(const Pattern& pattern);
/// The longer side of the extent.
BigInt span_of(const Pattern& pattern);
/// The exclusive union of the bits of two trees, whatever states they stand for.
Pattern toggled(const Pattern& a, const Pattern& b);
/// The exclusive union of `count` copies, `step` apart.
Pattern repeated(const Pattern& cells, const Point& step, const BigInt& count);

}  // namespace hashlife

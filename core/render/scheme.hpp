#pragma once

#include "hashlife/figure.hpp"

namespace hashlife {

/// The colour `part / whole` of the way from one to the other.
Colour colour_between(Colour from, Colour to, int part, int whole);

/// The colour of each byte of a picture, from those of the states.
std::vector<Colour> shaded_palette(const std::vector<Colour>& states);

/// A style's colours for one rule.
struct ColourScheme {
  /// Throws `InputError` for a colour that is unknown, or is for nothing in a figure of this rule.
  ColourScheme(const Style& style, const Rule& rule);

  Colour background() const { return palette[0]; }
  /// For the period that comes at this place among those above 1.
  static Colour of_period(std::size_t place);

  std::vector<Colour> palette;
  Colour text;
  Colour lines;
  Colour highlight;
  Colour envelope;
};

}  // namespace hashlife

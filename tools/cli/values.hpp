// How the values of options, and of the viewer's queries, are read. Each throws `InputError`.
#pragma once

#include <functional>
#include <vector>
#include "hashlife/error.hpp"
#include "hashlife/geometry.hpp"

namespace hashlife::cli {

template <class T>
using Parser = std::function<T(const std::string&)>;

/// The parts of `text` between any of `separators`, empty ones included.
std::vector<std::string> parts_of(std::string_view text, std::string_view separators = ",");

double parse_seconds(const std::string& text);
/// `X,Y`
Point parse_point(const std::string& text);
/// `X,Y,W,H`
Rect parse_window(const std::string& text);
/// Its place among the choices.
Parser<unsigned> one_of(std::vector<std::string> choices);

/// A count within these limits.
template <class T = unsigned>
Parser<T> from(std::uint64_t least, std::uint64_t most) {
  return [=](const std::string& text) {
    const BigInt value = parse_count(text);
    if (value < least || value > most)
      throw InputError("must be from " + with_commas(least) + " to " + with_commas(most));
    return static_cast<T>(value.low_bits());
  };
}

/// `parse(text)`, with the value's name in any error.
template <class Parse>
auto parsed(const std::string& name, const std::string& text, const Parse& parse) {
  try {
    return parse(text);
  } catch (const InputError& cause) {
    throw InputError(name + ": " + cause.what());
  }
}

}  // namespace hashlife::cli

#pragma once

#include "cli/command.hpp"
#include "hashlife/error.hpp"
#include "hashlife/geometry.hpp"

namespace hashlife::cli {

/// The rectangle of an option that takes `X,Y,W,H`, if it was given.
inline std::optional<Rect> window_of(const Arguments& arguments, const std::string& name) {
  if (!arguments.has(name)) return std::nullopt;
  const std::vector<BigInt> parts = integers(name, arguments.text(name), "X,Y,W,H");
  Rect window{parts[0], parts[1], parts[2], parts[3]};
  if (window.empty()) throw InputError(name + ": the width and the height must be 1 or more");
  return window;
}

}  // namespace hashlife::cli

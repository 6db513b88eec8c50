#pragma once

#include "objects/settler.hpp"

namespace hashlife::engineering {

/// The cells of `a` that are not in `b`, and those of both.
Spots cells_without(const Spots& a, const Spots& b);
Spots cells_joined(const Spots& a, const Spots& b);

/// A circuit and its input, told apart.
struct CircuitParts {
  /// Unless it is `given`, the input is the one part that is not periodic in place. Throws `InputError` if
  /// there is no such part or several, or if the rest is not periodic.
  CircuitParts(const Spots& cells, const std::optional<Spots>& given, Settler& settler);

  Object idle;  ///< the circuit, left alone
  Spots input;
  std::optional<Object> ship;  ///< the input's motion, if it is a spaceship

  const Spots& idle_at(std::int64_t time) const { return idle.phases[time % idle.period()]; }
  /// An input that is a ship, as it was so long before.
  Spots ship_before(std::int64_t generations) const;
};

}  // namespace hashlife::engineering

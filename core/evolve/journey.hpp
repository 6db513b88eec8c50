#pragma once

#include <functional>

#include "evolve/engine.hpp"

namespace hashlife {

/// A pattern at a whole generation.
struct Moment {
  Root root;
  BigInt generation;
};

/// One jump: the engine and rule that make it, and who is to be told on the way.
struct Journey {
  Engine& engine;
  const Rule& rule;
  Engine::Poll poll;
  std::function<void(const Moment&)> reached;
};

/// Advances on the open plane, whatever the rule's grid.
Moment advance_open(const Journey& journey, Moment from, const BigInt& generations);

/// Advances on the rule's bounded grid. Cells outside it are dropped first.
Moment advance_bounded(const Journey& journey, Moment from, const BigInt& generations);

}  // namespace hashlife

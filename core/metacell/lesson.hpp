#pragma once

// A tile cannot be run alone, or between neighbours that are made up: a machine that is cut throws off
// debris. So new surroundings are learnt where they occur. The tiles near that place are worked out, which
// needs only earlier periods. Those whose surroundings are new as well join the lesson, until all that
// borders on it is known. Each surroundings joins once, so even a vast field of new tiles makes a small
// lesson.

#include "metacell/slow_recursion.hpp"

namespace hashlife::metacell {

/// For a place in the future of the square `top`, which must be within `leap.run`. Throws `NewSurroundings`
/// if an earlier lesson is needed first.
Lesson lesson_at(const TilePlace& place, Store& store, Node top, SlowLeap& leap, const Courses& courses);

}  // namespace hashlife::metacell

#pragma once

#include "collisions/enumeration.hpp"

namespace hashlife::collisions {

/// A collision's number is its unit, and then this many bits for its place there.
constexpr unsigned kBitsWithinUnit = 28;

/// It settles each pattern of a unit: the collisions that the enumeration gives, or without one, an item. Its
/// pieces start from `blank`, and hold no long-lived pattern that falls short of `record`.
std::unique_ptr<Search::Judge> sweep_judge(const SweepJob& job, const Enumeration* enumeration,
                                           const Findings& blank, std::uint64_t record,
                                           UniverseOptions resources);

}  // namespace hashlife::collisions

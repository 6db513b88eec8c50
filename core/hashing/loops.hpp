#pragma once

// The flat loops behind the processor's operations. Each takes a block of squares and touches nothing that
// another block of the same batch writes, so blocks may run in any order on any thread.

#include <array>
#include <cstring>

#include "hashing/operations.hpp"

namespace hashlife::loops {

/// Squares to a block: few enough that its keys and entries stay in the first-level cache.
constexpr std::size_t kBlock = 32;
static_assert(5 * kBlock <= SquareTable::kBlock);

inline Quad across(const Quad& west, const Quad& east) {
  return {west[kNE], east[kNW], west[kSE], east[kSW]};
}
inline Quad down(const Quad& north, const Quad& south) {
  return {north[kSW], north[kSE], south[kNW], south[kNE]};
}

/// The keys of b, d, e, f and h, from those of the corners.
inline void inner_five(const Quad* corners, Quad* five) {
  const Quad north = across(corners[kNW], corners[kNE]);
  const Quad south = across(corners[kSW], corners[kSE]);
  five[0] = north;
  five[1] = down(corners[kNW], corners[kSW]);
  five[2] = down(north, south);
  five[3] = down(corners[kNE], corners[kSE]);
  five[4] = south;
}

/// The keys of the four squares, from the `result` of each of the nine, which are in the order of `split`.
template <class Result>
void four_of_nine(std::size_t count, const Id* nine, const Result& result, Quad* keys) {
  for (std::size_t n = 0; n < count; ++n) {
    const Id* inner = nine + 5 * n;
    const Id* corner = nine + 5 * count + 4 * n;
    const Id b = result(inner[0]);
    const Id d = result(inner[1]);
    const Id e = result(inner[2]);
    const Id f = result(inner[3]);
    const Id h = result(inner[4]);
    keys[4 * n + kNW] = {result(corner[kNW]), b, d, e};
    keys[4 * n + kNE] = {b, result(corner[kNE]), e, f};
    keys[4 * n + kSW] = {d, e, result(corner[kSW]), h};
    keys[4 * n + kSE] = {e, f, h, result(corner[kSE])};
  }
}

/// Copies out the children of each square's four children.
inline void fetch_quadrants(const Squares& squares, const SquareTable& nodes, Quad* quadrants) {
  const Square* const entries = nodes.entries();
  for (std::size_t i = 0; i < squares.count; ++i) {
    const Quad key = squares.key(i);
    for (std::size_t q = 0; q < 4; ++q) quadrants[4 * i + q] = entries[key[q]].key;
  }
}

/// Claims those of the squares that have no result, lists them in `claimed` and counts them.
template <class Caller>
std::size_t claim(SquareTable& table, const Id* ids, std::size_t count, Id* claimed, Caller /*caller*/) {
  Square* const entries = &table[0];
  std::size_t claims = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (entries[ids[i]].claim<Caller::kShared>()) claimed[claims++] = ids[i];
  }
  return claims;
}

/// Finds the nine squares in `memo`. `nine` gets b, d, e, f, h for each square, and then a, c, g, i for each.
/// Like `regroup`, it claims those that have no result, lists them in `claimed` and counts them.
template <class Caller>
[[gnu::noinline]] std::size_t split(const Squares& squares, const SquareTable& nodes, SquareTable& memo,
                                    Id* nine, Id* claimed, Caller caller) {
  std::array<Quad, 4 * kBlock> quadrants;
  std::array<Quad, 5 * kBlock> keys;
  fetch_quadrants(squares, nodes, quadrants.data());
  for (std::size_t i = 0; i < squares.count; ++i) inner_five(&quadrants[4 * i], &keys[5 * i]);
  const std::size_t claims = memo.intern<true>(keys.data(), 5 * squares.count, nine, claimed, caller);
  Id* corners = nine + 5 * squares.count;
  if (&memo != &nodes)
    return claims + memo.intern<true>(quadrants.data(), 4 * squares.count, corners, claimed + claims, caller);
  for (std::size_t i = 0; i < squares.count; ++i) std::memcpy(corners + 4 * i, &squares.key(i), sizeof(Quad));
  return claims + claim(memo, corners, 4 * squares.count, claimed + claims, caller);
}

/// Regroups the results of the nine, which are in `solved`, and finds the four squares in `memo`.
template <class Caller>
[[gnu::noinline]] std::size_t regroup(std::size_t count, const SquareTable& solved, const Id* nine,
                                      SquareTable& memo, Id* four, Id* claimed, Caller caller) {
  std::array<Quad, 4 * kBlock> keys;
  const Square* const entries = solved.entries();
  four_of_nine(count, nine, [entries](Id id) { return entries[id].result; }, keys.data());
  return memo.intern<true>(keys.data(), 4 * count, four, claimed, caller);
}

/// Interns one key for each square and records it as the square's result.
template <class Entry, class Key, class Caller>
void record(const Squares& squares, Table<Entry>& into, const Key* results, Caller caller) {
  std::array<Id, kBlock> ids;
  into.intern(results, squares.count, ids.data(), caller);
  for (std::size_t i = 0; i < squares.count; ++i) squares.table[squares.ids[i]].result = ids[i];
}

/// Joins the results of the four, which are in `solved`, into each square's result.
template <class Caller>
[[gnu::noinline]] void join(const Squares& squares, const SquareTable& solved, const Id* four,
                            SquareTable& nodes, Caller caller) {
  std::array<Quad, kBlock> keys;
  for (std::size_t i = 0; i < squares.count; ++i) {
    for (std::size_t q = 0; q < 4; ++q) keys[i][q] = solved[four[4 * i + q]].result;
  }
  record(squares, nodes, keys.data(), caller);
}

/// The result of a step of no generations: each square's centre as it is.
template <class Caller>
[[gnu::noinline]] void centre(const Squares& squares, SquareTable& nodes, Caller caller) {
  std::array<Quad, kBlock> keys;
  for (std::size_t i = 0; i < squares.count; ++i) {
    for (std::size_t q = 0; q < 4; ++q) keys[i][q] = nodes[squares.key(i)[q]].key[3 - q];
  }
  record(squares, nodes, keys.data(), caller);
}

inline const Leaf* leaf_array(const LeafTable& leaves) {
  static_assert(sizeof(LeafEntry) == sizeof(Leaf));
  return &leaves[0].key;
}

template <class Caller>
[[gnu::noinline]] void step_32(const Squares& squares, Steps steps, LeafTable& leaves, Caller caller) {
  std::array<Quad, kBlock> keys;
  std::array<Leaf, kBlock> centres;
  for (std::size_t i = 0; i < squares.count; ++i) {
    keys[i] = squares.key(i);
    for (const Id leaf : keys[i].child) __builtin_prefetch(&leaves[leaf]);
  }
  steps.program->kernel.advance_32(steps, leaf_array(leaves), keys.data(), squares.count, centres.data());
  record(squares, leaves, centres.data(), caller);
}

template <class Caller>
[[gnu::noinline]] void step_64(const Squares& squares, Steps steps, SquareTable& nodes, LeafTable& leaves,
                               Caller caller) {
  std::array<Quad, 4 * kBlock> quadrants;
  std::array<Leaf, 4 * kBlock> centres;
  std::array<Id, 4 * kBlock> leaf_ids;
  std::array<Quad, kBlock> keys;
  fetch_quadrants(squares, nodes, quadrants.data());
  for (std::size_t i = 0; i < 4 * squares.count; ++i) {
    for (const Id leaf : quadrants[i].child) __builtin_prefetch(&leaves[leaf]);
  }
  steps.program->kernel.advance_64(steps, leaf_array(leaves), quadrants.data(), squares.count,
                                   centres.data());
  leaves.intern(centres.data(), 4 * squares.count, leaf_ids.data(), caller);
  std::memcpy(keys.data(), leaf_ids.data(), squares.count * sizeof(Quad));
  record(squares, nodes, keys.data(), caller);
}

}  // namespace hashlife::loops

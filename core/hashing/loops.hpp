#pragma once

// The flat loops behind the recursion. Each takes a block of squares.
//
//     a b c    A square holds nine overlapping squares of half its side, and `split` finds them.
//     d e f    Their results tile its middle, and `regroup` makes four overlapping squares of those:
//     g h i    abde, bcef, degh and efhi. The results of the four are its centre, which `join` makes.

#include "kernel/kernel.hpp"
#include "store/table.hpp"

namespace hashlife {

/// Squares of one table.
struct Squares {
  SquareTable& table;
  const Id* ids;
  std::size_t count;

  const Quad& key(std::size_t i) const { return table[ids[i]].key; }
  Squares part(std::size_t first, std::size_t size) const { return {table, ids + first, size}; }
};

/// Where an operation puts the smaller squares that it finds. It adds those that are new to `table`, and it
/// claims and lists those that have no result, each once.
struct Finds {
  SquareTable& table;
  Id* ids;
  Id* claimed;
  std::uint8_t clock;  ///< for `Table::touch`; 0 if their use need not be noted
};

}  // namespace hashlife

namespace hashlife::loops {

/// Squares to a block: few enough that its keys and entries stay in the first-level cache.
constexpr std::size_t kBlock = 32;
static_assert(5 * kBlock <= SquareTable::kBlock);

/// A key in a vector register.
using Lanes4 [[gnu::vector_size(sizeof(Quad))]] = float;  // floats have the two-source shuffle

/// Takes four of the ids of two keys, those of `second` being numbered from 4.
template <int kA, int kB, int kC, int kD>
Quad pick(const Quad& first, const Quad& second) {
  return std::bit_cast<Quad>(
      __builtin_shufflevector(std::bit_cast<Lanes4>(first), std::bit_cast<Lanes4>(second), kA, kB, kC, kD));
}

/// A key that is put together in a register. By way of memory, loading it whole would stall on the stores.
inline Quad in_vector(Id a, Id b, Id c, Id d) {
  using Ids [[gnu::vector_size(sizeof(Quad))]] = Id;
  return std::bit_cast<Quad>(Ids{a, b, c, d});
}

/// The keys of b, d, e, f and h, from those of the corners.
inline std::array<Quad, 5> inner_five(const Quad& nw, const Quad& ne, const Quad& sw, const Quad& se) {
  const Quad north = pick<1, 4, 3, 6>(nw, ne);
  const Quad south = pick<1, 4, 3, 6>(sw, se);
  return {north, pick<2, 3, 4, 5>(nw, sw), pick<2, 3, 4, 5>(north, south), pick<2, 3, 4, 5>(ne, se), south};
}

inline void inner_five(const Quad* corners, Quad* five) {
  std::ranges::copy(inner_five(corners[kNW], corners[kNE], corners[kSW], corners[kSE]), five);
}

/// The keys of the four squares of square `n` of `count`, from the `result` of each of the nine, which are in
/// the order of `split`.
template <class Result>
[[gnu::always_inline]] inline std::array<Quad, 4> four_of_nine(std::size_t n, std::size_t count,
                                                               const Id* nine, const Result& result) {
  const Id* const inner = nine + 5 * n;
  const Id* const corner = nine + 5 * count + 4 * n;
  const Id b = result(inner[0]);
  const Id d = result(inner[1]);
  const Id e = result(inner[2]);
  const Id f = result(inner[3]);
  const Id h = result(inner[4]);
  const Quad north = in_vector(result(corner[kNW]), b, result(corner[kNE]), d);
  const Quad south = in_vector(result(corner[kSW]), h, result(corner[kSE]), f);
  const Quad middle = pick<0, 0, 7, 7>(in_vector(e, 0, 0, 0), north);  // e e d d
  const Quad right = pick<0, 0, 7, 7>(middle, south);                  // e e f f
  return {pick<0, 1, 6, 4>(north, middle), pick<1, 2, 4, 6>(north, right), pick<2, 0, 4, 5>(middle, south),
          pick<0, 2, 5, 6>(right, south)};
}

/// Copies out the children of each square's four children.
inline void fetch_quadrants(const Squares& squares, const SquareTable& nodes, Quad* quadrants) {
  const Square* const entries = nodes.entries();
  for (std::size_t i = 0; i < squares.count; ++i) {
    const Quad key = squares.key(i);
    for (std::size_t q = 0; q < 4; ++q) quadrants[4 * i + q] = entries[key[q]].key;
  }
}

/// Finds the nine squares in `memo`. `nine` gets b, d, e, f, h for each square, and then a, c, g, i for each.
/// Like `regroup`, it claims those that have no result, lists them in `claimed` and counts them.
template <class Caller>
[[gnu::noinline]] std::size_t split(const Squares& squares, const SquareTable& nodes, SquareTable& memo,
                                    Id* nine, Id* claimed, Caller caller) {
  const std::size_t count = squares.count;
  const Id* const ids = squares.ids;
  const Square* const own = squares.table.entries();
  const Square* const children = nodes.entries();
  Id* const corners = nine + 5 * count;
  for (std::size_t i = 0; i < count; ++i) {
    for (const Id child : own[ids[i]].key.child) __builtin_prefetch(children + child);
  }
  const auto five = [=](std::size_t i) {
    const Quad& key = own[ids[i]].key;
    std::memcpy(corners + 4 * i, &key, sizeof key);
    return inner_five(children[key[kNW]].key, children[key[kNE]].key, children[key[kSW]].key,
                      children[key[kSE]].key);
  };
  const std::size_t claims = memo.intern_groups<true, 5>(count, five, nine, claimed, caller);
  if (&memo != &nodes) {
    std::array<Quad, 4 * kBlock> quadrants;
    fetch_quadrants(squares, nodes, quadrants.data());
    return claims + memo.intern<true>(quadrants.data(), 4 * count, corners, claimed + claims, caller);
  }
  std::array<Id, 4 * kBlock + 1> unclaimed;
  std::size_t listed = 0;
  for (std::size_t i = 0; i < count; ++i) {
#pragma GCC unroll 4
    for (const Id corner : std::span<const Id, 4>(corners + 4 * i, 4)) {
      unclaimed[listed] = corner;
      children[corner].count_if_unclaimed<Caller::kShared>(listed);
    }
  }
  return claims + memo.claim(unclaimed.data(), listed, claimed + claims, caller);
}

/// Which square of a batch one of its nine or four belongs to, and its column and row among those.
struct Part {
  std::size_t square;
  std::size_t x;
  std::size_t y;
};

inline Part part_of_four(std::size_t index) { return {index / 4, index % 2, index % 4 / 2}; }

/// In a batch of `count` squares, which were split a block at a time.
inline Part part_of_nine(std::size_t index, std::size_t count) {
  const std::size_t first = index / (9 * kBlock) * kBlock;
  const std::size_t inner = 5 * std::min(kBlock, count - first);
  index -= 9 * first;
  if (index >= inner) {
    const Part corner = part_of_four(index - inner);
    return {first + corner.square, 2 * corner.x, 2 * corner.y};
  }
  const std::size_t place = std::array<std::size_t, 5>{1, 3, 4, 5, 7}[index % 5];
  return {first + index / 5, place % 3, place / 3};
}

/// Regroups the results of the nine, which are in `solved`, and finds the four squares in `memo`.
template <class Caller>
[[gnu::noinline]] std::size_t regroup(std::size_t count, const SquareTable& solved, const Id* nine,
                                      SquareTable& memo, Id* four, Id* claimed, Caller caller) {
  const auto result = [entries = solved.entries()](Id id) { return entries[id].known(); };
  return memo.intern_groups<true, 4>(
      count, [=](std::size_t n) { return four_of_nine(n, count, nine, result); }, four, claimed, caller);
}

/// Interns the key `make(i)` for each square and records it as the square's result.
template <class Entry, class Make, class Caller>
[[gnu::always_inline]] inline void record_each(const Squares& squares, Table<Entry>& into, const Make& make,
                                               Caller caller) {
  std::array<Id, kBlock> ids;
  const std::size_t count = squares.count;
  into.template intern_groups<false, 1>(
      count, [&](std::size_t i) { return std::array{make(i)}; }, ids.data(), nullptr, caller);
  Square* const entries = &squares.table[0];
  const Id* const own = squares.ids;
  for (std::size_t i = 0; i < count; ++i) entries[own[i]].set(ids[i]);
}

template <class Entry, class Key, class Caller>
[[gnu::noinline]] void record(const Squares& squares, Table<Entry>& into, const Key* results, Caller caller) {
  record_each(squares, into, [results](std::size_t i) { return results[i]; }, caller);
}

/// Joins the results of the four, which are in `solved`, into each square's result.
template <class Caller>
[[gnu::noinline]] void join(const Squares& squares, const SquareTable& solved, const Id* four,
                            SquareTable& nodes, Caller caller) {
  const auto joined = [four, entries = solved.entries()](std::size_t i) {
    const auto result = [&](std::size_t quadrant) { return entries[four[4 * i + quadrant]].known(); };
    return Quad{result(kNW), result(kNE), result(kSW), result(kSE)};
  };
  record_each(squares, nodes, joined, caller);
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

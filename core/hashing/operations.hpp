#pragma once

// All that one thread's recursion does to squares, as operations on a batch of them. A batch is cut into
// blocks that fit the first-level cache.

#include "hashing/loops.hpp"

namespace hashlife {

class Operations {
 public:
  Operations(WorkerPool& pool, unsigned worker) : pool_(pool), worker_{worker} {}

  /// These three return the number of claims. `nodes` is always the table of the squares' children.
  std::size_t find(std::span<const Quad> keys, const Finds& finds);
  std::size_t split(const Squares& squares, const SquareTable& nodes, const Finds& nine);
  /// `nine` are what `split` found, all solved.
  std::size_t regroup(const Squares& nine, const Finds& four);
  /// The rest give each of `squares` its result: from those of the four; as its centre stands; or by the
  /// kernel.
  void join(const Squares& squares, const Squares& four, SquareTable& nodes);
  void centre(const Squares& squares, SquareTable& nodes);
  void step_32(const Squares& squares, Steps steps, LeafTable& leaves);
  void step_64(const Squares& squares, Steps steps, SquareTable& nodes, LeafTable& leaves);

  /// Tables grow only between loops. This makes room for `each` new entries for each of `count` squares.
  template <class Entry>
  void reserve(Table<Entry>& table, std::size_t count, std::size_t each) {
    if (!is_shared) return table.reserve(count * each, pool_, Alone{});
    pool_.checkpoint();
    table.reserve(count * each, pool_, worker_);
  }

  /// Calls body(first, size, caller) for each block of `count` squares. It is not inlined, or every level of
  /// the recursion would carry the body's arrays on the stack.
  template <class Body>
  [[gnu::noinline]] void for_blocks(std::size_t count, const Body& body) {
    for_blocks_inline(count, body);
  }
  template <class Body>
  [[gnu::always_inline]] void for_blocks_inline(std::size_t count, const Body& body) {
    for (std::size_t first = 0; first < count; first += loops::kBlock) {
      const std::size_t size = std::min(loops::kBlock, count - first);
      is_shared ? body(first, size, worker_) : body(first, size, Alone{});
    }
  }

  /// Has fill(first, size, ids, claimed, caller) find `each` smaller squares for each of `count`, a block at
  /// a time, and count its claims. Returns all the claims.
  template <class Fill>
  [[gnu::always_inline]] std::size_t find_all(const Finds& finds, std::size_t count, std::size_t each,
                                              const Fill& fill) {
    reserve(finds.table, count, each);
    std::size_t claims = 0;
    for_blocks_inline(count, [&](std::size_t first, std::size_t size, auto caller) {
      claims += fill(first, size, finds.ids + first * each, finds.claimed + claims, caller);
    });
    if (finds.clock > 0 && is_shared) finds.table.touch<true>(finds.ids, count * each, finds.clock);
    if (finds.clock > 0 && !is_shared) finds.table.touch<false>(finds.ids, count * each, finds.clock);
    return claims;
  }

  bool is_shared = false;  ///< whether other threads may be at work

 private:
  WorkerPool& pool_;
  Worker worker_;
};

}  // namespace hashlife

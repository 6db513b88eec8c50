#pragma once

// The templates of `Engine` that run a batch, for the files that implement it.

#include "evolve/engine.hpp"
#include "evolve/loops.hpp"

namespace hashlife {

// Calls body(first, size, caller) for each block of `count` squares.
template <class Body>
void Engine::for_blocks(std::size_t count, const Body& body) {
  // Not inlined, or every level of the recursion would carry the body's arrays on the stack.
  const auto run = [&](std::size_t block, auto caller) __attribute__((noinline)) {
    body(block * loops::kBlock, std::min(loops::kBlock, count - block * loops::kBlock), caller);
  };
  const std::size_t blocks = (count + loops::kBlock - 1) / loops::kBlock;
  if (is_wide(count)) {
    store_.pool().run(blocks, [&](std::size_t block, unsigned worker) { run(block, Worker{worker}); });
  } else {
    for (std::size_t block = 0; block < blocks; ++block) run(block, Alone{});
  }
}

template <class Entry>
void Engine::reserve(Table<Entry>& table, std::size_t count, std::size_t per_square) {
  table.reserve(count * per_square, store_.pool(), is_wide(count));
}

// Has fill(first, size, ids, claimed, caller) find `per_square` squares of `level` for each of `count`
// larger ones, and solves those that have no result yet.
template <class Fill>
void Engine::solve_half(unsigned level, Job job, Half& half, std::size_t count, std::size_t per_square,
                        const Fill& fill) {
  SquareTable& memo = memo_for(level, job);
  half.table = &memo;
  Id* const ids = half.ids.room_for(count * per_square);
  Id* const claimed = half.claimed.room_for(count * per_square);
  reserve(memo, count, per_square);
  if (is_wide(count)) claims_by_block_.resize(count / loops::kBlock + 1);

  std::size_t claims = 0;
  for_blocks(count, [&](std::size_t first, std::size_t size, auto caller) {
    Id* const found = ids + first * per_square;
    if constexpr (decltype(caller)::kShared) {
      claims_by_block_[first / loops::kBlock] =
          fill(first, size, found, claimed + first * per_square, caller);
    } else {
      claims += fill(first, size, found, claimed + claims, caller);
    }
    if (clock_ > 0) memo.touch(found, size * per_square, clock_);
  });
  for (std::size_t first = 0; is_wide(count) && first < count; first += loops::kBlock) {
    const std::size_t size = claims_by_block_[first / loops::kBlock];
    std::memmove(claimed + claims, claimed + first * per_square, size * sizeof(Id));
    claims += size;
  }
  half.count = count * per_square;
  frames_[level].stats.lookups += half.count;
  if (claims > 0) solve(level, job, memo, claimed, claims);
}

}  // namespace hashlife

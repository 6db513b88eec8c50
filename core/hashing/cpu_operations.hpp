#pragma once

// The operations on the processor: a batch is cut into blocks, and the blocks of a wide batch go to many
// threads.

#include "hashing/loops.hpp"

namespace hashlife {

class CpuOperations final : public Operations {
 public:
  /// Batches of `wide_batch` squares or more are shared among the threads.
  CpuOperations(WorkerPool& pool, std::size_t wide_batch)
      : pool_(pool), wide_batch_(pool.size() > 1 ? wide_batch : ~std::size_t{0}) {}

  std::size_t find(const Quad& key, const Finds& one) override;
  std::size_t split(const Squares& squares, const SquareTable& nodes, const Finds& nine) override;
  std::size_t regroup(const Squares& nine, const Finds& four) override;
  void join(const Squares& squares, const Squares& four, SquareTable& nodes) override;
  void centre(const Squares& squares, SquareTable& nodes) override;
  void step_32(const Squares& squares, Steps steps, LeafTable& leaves) override;
  void step_64(const Squares& squares, Steps steps, SquareTable& nodes, LeafTable& leaves) override;

  /// Tables grow only between loops. This makes room for `each` new entries for each of `count` squares.
  template <class Entry>
  void reserve(Table<Entry>& table, std::size_t count, std::size_t each) {
    table.reserve(count * each, pool_, count >= wide_batch_);
  }

  /// Calls body(first, size, caller) for each block of `count` squares.
  template <class Body>
  void for_blocks(std::size_t count, const Body& body) {
    if (is_one_block(count)) return body(0, count, Alone{});
    for_many_blocks(count, body);
  }

  template <class Body>
  [[gnu::noinline]] void for_many_blocks(std::size_t count, const Body body) {
    const auto run = [&](std::size_t block, auto caller) {
      body(block * loops::kBlock, std::min(loops::kBlock, count - block * loops::kBlock), caller);
    };
    const std::size_t blocks = (count + loops::kBlock - 1) / loops::kBlock;
    if (count >= wide_batch_) {
      pool_.run(blocks, [&](std::size_t block, unsigned worker) { run(block, Worker{worker}); });
    } else {
      for (std::size_t block = 0; block < blocks; ++block) run(block, Alone{});
    }
  }

  /// Has fill(first, size, ids, claimed, caller) find `each` smaller squares for each of `count`, a block at
  /// a time, and count its claims. Returns all the claims.
  template <class Fill>
  std::size_t find_all(const Finds& finds, std::size_t count, std::size_t each, const Fill& fill) {
    if (!is_one_block(count) || finds.clock > 0) return find_in_blocks(finds, count, each, fill);
    finds.table.reserve(count * each, pool_, false);
    return fill(0, count, finds.ids, finds.claimed, Alone{});
  }

 private:
  bool is_one_block(std::size_t count) const { return count <= one_block_; }

  template <class Fill>
  [[gnu::noinline]] std::size_t find_in_blocks(const Finds& finds, std::size_t count, std::size_t each,
                                               const Fill fill) {
    reserve(finds.table, count, each);
    if (count >= wide_batch_) claims_by_block_.resize(count / loops::kBlock + 1);
    std::size_t claims = 0;
    for_blocks(count, [&](std::size_t first, std::size_t size, auto caller) {
      Id* const found = finds.ids + first * each;
      if constexpr (decltype(caller)::kShared) {
        claims_by_block_[first / loops::kBlock] =
            fill(first, size, found, finds.claimed + first * each, caller);
      } else {
        claims += fill(first, size, found, finds.claimed + claims, caller);
      }
      if (finds.clock > 0) finds.table.touch(found, size * each, finds.clock);
    });
    for (std::size_t first = 0; count >= wide_batch_ && first < count; first += loops::kBlock) {
      const std::size_t size = claims_by_block_[first / loops::kBlock];
      std::memmove(finds.claimed + claims, finds.claimed + first * each, size * sizeof(Id));
      claims += size;
    }
    return claims;
  }

  WorkerPool& pool_;
  std::size_t wide_batch_;
  std::size_t one_block_ = std::min(loops::kBlock, wide_batch_ - 1);
  std::vector<std::size_t> claims_by_block_;
};

}  // namespace hashlife

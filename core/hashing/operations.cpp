#include "hashing/operations.hpp"

namespace hashlife {

std::size_t Operations::find(std::span<const Quad> keys, const Finds& finds) {
  return find_all(finds, keys.size(), 1,
                  [&](std::size_t first, std::size_t size, Id* ids, Id* claimed, auto caller) {
                    return finds.table.intern<true>(&keys[first], size, ids, claimed, caller);
                  });
}

std::size_t Operations::split(const Squares& squares, const SquareTable& nodes, const Finds& nine) {
  return find_all(nine, squares.count, 9,
                  [&](std::size_t first, std::size_t size, Id* ids, Id* claimed, auto caller) {
                    return loops::split(squares.part(first, size), nodes, nine.table, ids, claimed, caller);
                  });
}

std::size_t Operations::regroup(const Squares& nine, const Finds& four) {
  return find_all(
      four, nine.count / 9, 4, [&](std::size_t first, std::size_t size, Id* ids, Id* claimed, auto caller) {
        return loops::regroup(size, nine.table, nine.ids + 9 * first, four.table, ids, claimed, caller);
      });
}

void Operations::join(const Squares& squares, const Squares& four, SquareTable& nodes) {
  reserve(nodes, squares.count, 1);
  for_blocks_inline(squares.count, [&](std::size_t first, std::size_t size, auto caller) {
    loops::join(squares.part(first, size), four.table, four.ids + 4 * first, nodes, caller);
  });
}

void Operations::centre(const Squares& squares, SquareTable& nodes) {
  reserve(nodes, squares.count, 1);
  for_blocks_inline(squares.count, [&](std::size_t first, std::size_t size, auto caller) {
    loops::centre(squares.part(first, size), nodes, caller);
  });
}

void Operations::step_32(const Squares& squares, Steps steps, LeafTable& leaves) {
  reserve(leaves, squares.count, 1);
  for_blocks_inline(squares.count, [&](std::size_t first, std::size_t size, auto caller) {
    loops::step_32(squares.part(first, size), steps, leaves, caller);
  });
}

void Operations::step_64(const Squares& squares, Steps steps, SquareTable& nodes, LeafTable& leaves) {
  reserve(nodes, squares.count, 1);
  reserve(leaves, squares.count, 4);
  for_blocks_inline(squares.count, [&](std::size_t first, std::size_t size, auto caller) {
    loops::step_64(squares.part(first, size), steps, nodes, leaves, caller);
  });
}

}  // namespace hashlife

// The sums of the cells of two squares fill a square of twice the side. It is made from the sixteen such
// squares of their quadrants, which overlap by halves, and each distinct pair of nodes is done once.

#include "tree/convolve.hpp"

#include "tree/combiner.hpp"
#include "tree/measure.hpp"
#include "tree/root.hpp"

namespace hashlife {
namespace {

struct Convolver {
  Store& store;
  Combiner combiner;
  LevelMemo memo;

  [[gnu::noinline]] Id of_leaves(Leaf sparse, Leaf dense) {
    if (population(sparse) > population(dense)) std::swap(sparse, dense);
    std::array<std::uint32_t, std::size_t{2} * kLeafSide> rows{};
    for (unsigned y = 0; y < kLeafSide; ++y) {
      for (unsigned bits = sparse.rows[y]; bits != 0; bits &= bits - 1) {
        for (unsigned i = 0; i < kLeafSide; ++i)
          rows[y + i] = combiner.apply(rows[y + i], unsigned{dense.rows[i]} << std::countr_zero(bits));
      }
    }
    Quad parts{};
    for (unsigned q = 0; q < 4; ++q) {
      Leaf part{};
      for (unsigned y = 0; y < kLeafSide; ++y)
        part.rows[y] = static_cast<std::uint16_t>(rows[q / 2 * kLeafSide + y] >> (q % 2 * kLeafSide));
      parts[q] = store.make(part);
    }
    return store.make(kLeafLevel + 1, parts);
  }

  Id of_nodes(unsigned level, const Quad& a, const Quad& b) {
    std::array<Quad, 4> sum{};
    for (std::size_t pair = 0; pair < 16; ++pair) {
      const std::size_t i = pair / 4;
      const std::size_t j = pair % 4;
      const Quad parts = store.children(level, convolve(level - 1, a[i], b[j]));
      for (std::size_t q = 0; q < 4; ++q) {
        const std::size_t x = i % 2 + j % 2 + q % 2;
        const std::size_t y = i / 2 + j / 2 + q / 2;
        Id& place = sum[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
        place = combiner.combine(level - 1, place, parts[q]);
      }
    }
    Quad parts{};
    for (std::size_t q = 0; q < 4; ++q) parts[q] = store.make(level, sum[q]);
    return store.make(level + 1, parts);
  }

  // A node of the level above.
  Id convolve(unsigned level, Id a, Id b) {
    if (a == 0 || b == 0) return 0;
    return memo[level].remembered({std::min(a, b), std::max(a, b), 0, 0}, [&] {
      store.budget().tick();
      if (level == kLeafLevel) return of_leaves(store.leaf(a), store.leaf(b));
      return of_nodes(level, store.children(level, a), store.children(level, b));
    });
  }
};

}  // namespace

Node convolved(Store& store, Node a, Node b, SetOperation operation) {
  const unsigned level = std::max(a.level, b.level);
  check_depth(std::size_t{level} + 1);
  require_stack(std::size_t{level} * 512);
  Convolver convolver{store, {store, operation, LevelMemo(store, level)}, LevelMemo(store, level)};
  const Id sum = convolver.convolve(level, padded(store, a, level).id, padded(store, b, level).id);
  // The sum of two roots' corners is one row below the corner of the next larger root.
  return shifted(store, trimmed(store, {level + 1, sum}), {0, 1});
}

}  // namespace hashlife

#include "hashing/wide_recursion.hpp"

namespace hashlife {

template <class Entry, class Key>
Id WideRecursion::intern(Table<Entry>& table, const Key& key) {
  Id id = 0;
  operations_.reserve(table, 1, 1);
  operations_.for_blocks(1, [&](std::size_t /*first*/, std::size_t /*size*/, auto caller) {
    table.intern(&key, 1, &id, caller);
  });
  return id;
}

Id WideRecursion::stepped(unsigned level, Quad children, Steps steps) {
  field_.load(store_, level, children);
  const std::int64_t quarter = std::int64_t{1} << (level - 2 - program_.shift);
  const Box centre{-quarter, -quarter, quarter - 1, quarter - 1};
  for (unsigned done = 0; done < steps.generations; ++done) {
    const std::int64_t left = steps.generations - done - 1;
    field_.step({.box = centre.grown(left * program_.wide->reach)}, steps.odd != (done % 2 == 1));
  }
  return field_.as_node(
      level - 1, [&](const Leaf& leaf) { return intern(store_.leaves(), leaf); },
      [&](unsigned at, const Quad& parts) { return intern(store_.nodes(at), parts); });
}

void WideRecursion::compute(unsigned level, Job job, const Squares& squares) {
  if (level > base_level_) return Recursion::compute(level, job, squares);
  const Steps own = steps(level, job.pace);
  if (own.generations == 0) return operations_.centre(squares, store_.nodes(level - 1));
  for (std::size_t i = 0; i < squares.count; ++i) {
    const std::uint64_t before = field_.work();
    const Id result = stepped(level, squares.key(i), own);
    squares.table[squares.ids[i]].set(result);
    // Slices and collections go by the work, of which one of these is many squares' worth.
    const std::uint64_t work = field_.work() - before;
    stack_.own_work += work;
    stack_.work.total += work;
    if (job.pace == Pace::kRemainder) stack_.work.on_short_steps += work;
  }
}

}  // namespace hashlife

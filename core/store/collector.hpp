#pragma once

// Collection marks from the top level down, then slides the survivors of each table together, keeping their
// order, and renumbers. It borrows the tables' indexes for its marks, so it needs almost no memory of its
// own. Each pass is a loop over ranges of ids, on all threads.
//
// It can be stopped while it marks, which changes nothing, or while it builds the indexes again. A table that
// is left with no index builds one when it is next added to.
//
// It runs only when no operation is half done. An operation that runs out of memory unwinds, collects and
// starts again. A jump loses almost nothing by that: it names the squares that it was working on, they keep
// their results, and the memo leads it straight back to where it was.

#include "hashlife/error.hpp"
#include "store/store.hpp"

namespace hashlife {

/// Squares that an interrupted jump was working on.
struct Pending {
  const SquareTable* table;
  std::span<const Id> ids;
};

struct Collected {
  std::vector<std::size_t> dropped;  ///< entries, by level
  bool kept_memo;                    ///< false if only what cannot go is left
  /// An even sample of the squares whose results were dropped. Holding them shows which are computed
  /// again.
  std::vector<Root> samples;
  std::size_t sample_stride;  ///< how many squares each of those stands for
};

/// What a collection in the middle of a jump must know.
struct Interrupted {
  std::span<const Pending> pending;
  std::size_t samples = 0;   ///< how many are wanted
  bool will_refill = false;  ///< the tables are about to grow as they have done, so they keep their memory
};

/// Keeps held nodes, pending squares, and about as much of the memo as fits in `target_bytes` (see
/// ranking.hpp).
Collected collect(Store& store, std::size_t target_bytes, const Interrupted& jump = {});

/// Of the `stale` tables, keeps only the newest entries and those that others name. The rest stay whole, and
/// the levels below the lowest are not even read.
Collected thin(Store& store, unsigned lowest_level, std::span<const SquareTable* const> stale,
               const Interrupted& jump);

/// Runs an operation on trees. If memory runs out, collects and runs it again, at last with no memo at all.
template <class Operation>
auto retrying(Store& store, const Operation& operation) {
  for (const std::size_t target : {store.budget().limit() / 4, std::size_t{0}}) {
    try {
      return operation();
    } catch (const MemoryError&) {
      collect(store, target);
    }
  }
  return operation();
}

}  // namespace hashlife

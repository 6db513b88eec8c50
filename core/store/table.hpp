#pragma once

// A table gives each distinct key one id. Entries sit in a dense array in order of creation, so those made
// together are cached together, and an index of buckets leads from a key's hash to its id.
//
// A look-up is two dependent cache misses and an unpredictable outcome, so keys are looked up in blocks, in
// passes that have no branch: fetch every bucket, pick every likely id, compare every key. Only the few that
// fail take the slow path, which probes and inserts.
//
// Threads may share a table between two calls of `reserve`. An entry is written first, then published by one
// compare-and-swap on a slot's id; its tag follows, so the slow path examines untagged slots as well.

#include <algorithm>
#include <bit>
#include <span>

#include "base/cells.hpp"
#include "base/memory.hpp"
#include "parallel/worker_pool.hpp"
#include "store/bucket.hpp"

namespace hashlife {

/// A node above the leaves, and the memo of Hashlife: its centre, some generations on.
struct Square {
  static constexpr Id kUnknown = ~Id{0};
  static constexpr Id kPending = kUnknown - 1;  ///< claimed by the batch in progress

  Quad key;
  Id result = kUnknown;

  bool solved() const { return result < kPending; }

  template <bool kShared>
  bool unclaimed() const {
    return read<kShared>(result) == kUnknown;
  }

  /// Marks the square as pending if it has no result and no claim; true for the one caller that did so.
  template <bool kShared>
  bool claim() {
    if (!unclaimed<kShared>()) return false;
    if (kShared) return std::atomic_ref(result).exchange(kPending, std::memory_order_relaxed) == kUnknown;
    result = kPending;
    return true;
  }
};

struct LeafEntry {
  Leaf key;
};

/// Who is calling: the only thread at work, or one of several that share the tables.
struct Alone {
  static constexpr bool kShared = false;
};
struct Worker {
  static constexpr bool kShared = true;
  unsigned index;
};

template <class Entry>
class Table {
 public:
  using Key = decltype(Entry::key);
  /// The most keys in one call of `intern`.
  static constexpr std::size_t kBlock = 256;
  static constexpr std::size_t kMostIds = 0xffff0000;

  explicit Table(MemoryBudget& budget, std::size_t most_ids = kMostIds);

  /// One past the highest id. Ids that threads took but left unused name nothing.
  std::size_t size() const { return size_; }
  Entry& operator[](Id id) { return entries_[id]; }
  const Entry& operator[](Id id) const { return entries_[id]; }
  const Entry* entries() const { return entries_.data(); }

  /// When each entry was last wanted: from 128 up since the last collection, lower before it, 0 if not noted.
  /// The lowest bit says that it has been wanted at two different times.
  std::uint8_t* last_used() { return last_used_.data(); }

  /// Notes that these entries were wanted at `time`.
  void touch(const Id* ids, std::size_t count, std::uint8_t time) {
    for (const Id id : std::span(ids, count)) {
      const std::atomic_ref used(last_used_[id]);
      const std::uint8_t old = used.load(std::memory_order_relaxed);
      if (old / 2 != time / 2) used.store(time / 2 * 2 + (old != 0 ? 1 : 0), std::memory_order_relaxed);
    }
  }

  /// Makes room for `count` more keys, from the threads of `pool` if `shared`. If it throws, nothing is lost.
  void reserve(std::size_t count, WorkerPool& pool, bool shared) {
    if (shared) {
      if (cursors_.size() == 0) cursors_.resize(pool.size());
      count += kIdsPerGrab * pool.size();
    }
    if (size_ + count > capacity_) grow(size_ + count, pool);
  }

  /// Finds or adds each key. Room must have been reserved.
  template <class Caller>
  void intern(const Key* keys, std::size_t count, Id* ids, Caller caller) {
    intern<false>(keys, count, ids, nullptr, caller);
  }

  /// With `kClaims`, also claims the squares that have no result, lists them in `claimed` and counts them.
  template <bool kClaims, class Caller>
  [[gnu::noinline]] std::size_t intern(const Key* keys, std::size_t count, Id* ids, Id* claimed,
                                       Caller caller) {
    std::array<Bucket*, kBlock> homes;
    std::array<std::uint32_t, kBlock> tags;
    Entry* const entries = entries_.data();
    Bucket* const index = index_.data();
    const std::size_t buckets = index_.size();
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint64_t hash = hash_of(keys[i]);
      homes[i] = index + home(hash, buckets);
      tags[i] = Bucket::spread(static_cast<std::uint8_t>(hash));
      __builtin_prefetch(homes[i]);
    }
    for (std::size_t i = 0; i < count; ++i) {
      const Id id = homes[i]->template likely_id<Caller::kShared>(tags[i]);
      __builtin_prefetch(entries + id);
      __builtin_prefetch(reinterpret_cast<const char*>(entries + id + 1) - 1);  // it may span two lines
      ids[i] = id;
    }
    std::size_t claims = 0;
    for (std::size_t first = 0; first < count; first += 64) {
      std::uint64_t slow = 0;
      for (std::size_t i = std::min(count, first + 64); i-- > first;) {
        const Entry& entry = entries[ids[i]];
        std::uint64_t doubt = difference(entry.key, keys[i]);
        if constexpr (kClaims) doubt |= entry.template unclaimed<Caller::kShared>() ? 1 : 0;
        slow = 2 * slow + (doubt != 0 ? 1 : 0);
      }
      for (; slow != 0; slow &= slow - 1) {
        const std::size_t i = first + std::countr_zero(slow);
        Entry wanted{keys[i]};
        if constexpr (kClaims) wanted.result = Square::kPending;  // born claimed, which saves an atomic step
        const auto [id, added] = keys[i].empty() ? Found{} : find_or_add(wanted, homes[i], tags[i], caller);
        ids[i] = id;
        if constexpr (kClaims) {
          if (added || entries[id].template claim<Caller::kShared>()) claimed[claims++] = id;
        }
      }
    }
    return claims;
  }

  Id intern(const Key& key, WorkerPool& pool) {
    if (key.empty()) return 0;
    reserve(1, pool, false);
    const std::uint64_t hash = hash_of(key);
    const std::uint32_t tag = Bucket::spread(static_cast<std::uint8_t>(hash));
    return find_or_add({key}, &index_[home(hash, index_.size())], tag, Alone{}).id;
  }

  /// Lends the index's memory, more than one word an entry, to the collector, which must call `truncate`
  /// next.
  std::span<std::uint32_t> borrow_index() {
    return {reinterpret_cast<std::uint32_t*>(index_.data()), index_.size() * sizeof(Bucket) / sizeof(Id)};
  }
  /// Keeps the first `size` entries, gives back the memory of the rest, and builds the index afresh.
  void truncate(std::size_t size, WorkerPool& pool);

 private:
  static constexpr std::size_t kIdsPerGrab = 64;

  struct alignas(64) Cursor {
    Id next;
    Id end;
  };

  struct Found {
    Id id = 0;
    bool added = false;
  };

  static std::size_t home(std::uint64_t hash, std::size_t buckets) { return high_product(hash, buckets); }
  Bucket* after(Bucket* bucket) {
    return bucket + 1 == index_.data() + index_.size() ? index_.data() : bucket + 1;
  }

  // Fills a free slot; if another thread was quicker, returns what that one put there.
  Found add(const Entry& entry, Bucket& bucket, unsigned slot, std::uint8_t tag, Alone /*caller*/) {
    const auto id = static_cast<Id>(size_++);
    entries_[id] = entry;
    bucket.ids[slot] = id;
    bucket.tag(slot) = tag;
    return {id, true};
  }

  Found add(const Entry& entry, Bucket& bucket, unsigned slot, std::uint8_t tag, Worker worker) {
    Cursor& cursor = cursors_[worker.index];
    if (cursor.next == cursor.end) {
      cursor.next = static_cast<Id>(std::atomic_ref(size_).fetch_add(kIdsPerGrab, std::memory_order_relaxed));
      cursor.end = cursor.next + kIdsPerGrab;
    }
    entries_[cursor.next] = entry;
    if (Id rival = 0; !std::atomic_ref(bucket.ids[slot]).compare_exchange_strong(rival, cursor.next)) {
      entries_[cursor.next] = {};
      return {rival};
    }
    std::atomic_ref(bucket.tag(slot)).store(tag, std::memory_order_release);
    return {cursor.next++, true};
  }

  template <class Caller>
  Found find_or_add(const Entry& entry, Bucket* at, std::uint32_t tag, Caller caller) {
    for (;; at = after(at)) {
      Bucket& bucket = *at;
      unsigned slots = bucket.match<Caller::kShared>(tag, 0U) & Bucket::kAllSlots;
      for (; slots != 0; slots &= slots - 1) {
        const auto slot = static_cast<unsigned>(std::countr_zero(slots));
        Id id = read<Caller::kShared>(bucket.ids[slot]);
        if (id == 0) {
          const Found filled = add(entry, bucket, slot, static_cast<std::uint8_t>(tag), caller);
          if (filled.added) return filled;
          id = filled.id;
        }
        if (entries_[id].key == entry.key) return {id};
      }
    }
  }

  void grow(std::size_t wanted, WorkerPool& pool);
  void rebuild_index(WorkerPool& pool);
  template <bool kShared>
  void index_entries(std::size_t begin, std::size_t end);
  void update_capacity();

  Array<Entry> entries_;
  Array<std::uint8_t> last_used_;
  Array<Bucket> index_;
  Array<Cursor> cursors_;  // the ids that each thread has taken in advance
  MemoryBudget* budget_;
  std::size_t capacity_ = 0;
  std::size_t most_ids_;
  alignas(64) std::size_t size_ = 1;
};

using SquareTable = Table<Square>;
using LeafTable = Table<LeafEntry>;
extern template class Table<Square>;
extern template class Table<LeafEntry>;

}  // namespace hashlife

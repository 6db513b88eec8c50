#pragma once

// A table gives each distinct key one id. Entries sit in a dense array in order of creation, so those made
// together are cached together, and an index of buckets leads from a key's hash to its id.
//
// A look-up is two dependent cache misses and an unpredictable outcome, so keys are looked up in blocks, in
// passes that have no branch: fetch every bucket, pick every likely id, compare every key. Only the few that
// fail take the slow path, which probes and inserts.
//
// Threads may share a table, which grows only while all but one are stopped. An entry is written first, then
// published by one compare-and-swap on a slot's id; its tag follows, so the slow path examines untagged slots
// as well.

#include "base/budget.hpp"
#include "base/cells.hpp"
#include "parallel/worker_pool.hpp"
#include "store/bucket.hpp"

namespace hashlife {

/// A node above the leaves, and the memo of Hashlife: its centre, some generations on.
struct Square {
  static constexpr Id kUnknown = ~Id{0};
  static constexpr Id kPending = kUnknown - 1;  ///< claimed by the batch in progress

  Quad key;
  Id result = kUnknown;

  /// Two threads may solve one square at once, and then both write a result with the same cells.
  Id known() const { return read<true>(result); }
  void set(Id id) { __atomic_store_n(&result, id, __ATOMIC_RELEASE); }
  bool solved() const { return known() < kPending; }

  /// 1 or 0, by a sum that compilers do not turn into a branch.
  template <bool kShared>
  std::size_t unclaimed() const {
    return static_cast<std::size_t>((std::uint64_t{read<kShared>(result)} + 1) >> 32);
  }

  template <bool kShared>
  void count_if_unclaimed(std::size_t& count) const {
#if defined(__x86_64__)
    asm("cmpl $-1, %1; sbbq $-1, %0" : "+r"(count) : "m"(result) : "cc");
#else
    count += unclaimed<kShared>();
#endif
  }
  /// Marks the square as pending if it has no result and no claim; 1 for the one caller that did so.
  template <bool kShared>
  std::size_t claim() {
    const std::size_t is_free = unclaimed<kShared>();
    if (Id unknown = kUnknown; kShared)
      return is_free != 0 &&
             std::atomic_ref(result).compare_exchange_strong(unknown, kPending, std::memory_order_relaxed);
    result -= static_cast<Id>(is_free);
    return is_free;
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

  explicit Table(Budget& budget, std::size_t most_ids = kMostIds);

  /// One past the highest id. Ids that threads took but left unused name nothing.
  std::size_t size() const { return size_; }
  /// The same, while other threads may be adding.
  std::size_t size_now() const { return read<true>(size_); }
  Entry& operator[](Id id) { return entries_[id]; }
  const Entry& operator[](Id id) const { return entries_[id]; }
  const Entry* entries() const { return entries_.data(); }

  /// When each entry was last wanted: from 128 up since the last collection, lower before it, 0 if not noted.
  /// The collector sets the lowest bit if it was wanted again.
  std::uint8_t* last_used() { return last_used_.data(); }

  /// Notes that these entries were wanted at `time`.
  template <bool kShared>
  void touch(const Id* ids, std::size_t count, std::uint8_t time) {
    std::uint8_t* const last_used = last_used_.data();
    const std::uint8_t even = time / 2 * 2;
    for (const Id id : std::span(ids, count)) {
      const std::atomic_ref used(last_used[id]);
      // The branch is unpredictable, and only pays where a store would take the line from another core.
      if (!kShared || used.load(std::memory_order_relaxed) != even)
        used.store(even, std::memory_order_relaxed);
    }
  }

  /// Makes room for `count` more keys. If it throws, nothing is lost.
  void reserve(std::size_t count, WorkerPool& pool, Alone /*caller*/) {
    if (size_ + promised_ + count >= capacity_) grow(size_ + promised_ + count + 1, pool);
  }
  /// For one of several threads, which may have to stop the others.
  void reserve(std::size_t count, WorkerPool& pool, Worker worker) {
    if (cursors_.size() == 0 || cursors_[worker.index].credit < count) promise(count, pool, worker);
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
    return intern_groups<kClaims, 1>(
        count, [keys](std::size_t i) { return std::array{keys[i]}; }, ids, claimed, caller);
  }

  /// The same for `groups` of `kEach` keys, which `make(i)` gives as an array.
  template <bool kClaims, std::size_t kEach, class Make, class Caller>
  [[gnu::always_inline]] std::size_t intern_groups(std::size_t groups, const Make& make, Id* ids, Id* claimed,
                                                   Caller caller) {
    Block block;
    const std::size_t count = groups * kEach;
    ask_for_buckets<kEach>(block, groups, make);
    // Keys that are plainly new are added while the entries of the others are on their way.
    const std::size_t absent = pick_ids<kEach, Caller::kShared>(block, count, ids);
    const std::size_t claims = absent == 0 ? 0 : add_absent<kClaims>(block, absent, ids, claimed, caller);
    const std::size_t unclaimed = confirm<kClaims, kEach>(block, count, ids, caller);
    if constexpr (kClaims) return claims + claim(block.listed.data(), unclaimed, claimed + claims, caller);
    return 0;
  }

  /// Claims those of the squares that have no result, lists them in `claimed` and counts them.
  template <class Caller>
  std::size_t claim(const Id* ids, std::size_t count, Id* claimed, Caller /*caller*/) {
    Entry* const entries = entries_.data();
    std::size_t claims = 0;
    for (const Id id : std::span(ids, count)) {
      claimed[claims] = id;
      claims += entries[id].template claim<Caller::kShared>();
    }
    return claims;
  }

  Id intern(const Key& key, WorkerPool& pool) {
    if (key.empty()) return 0;
    reserve(1, pool, Alone{});
    return find_or_add(key, Alone{});
  }

  /// Lends the index's memory, at least two words an entry, to the collector. The index is built again by
  /// `reindex`, or else when room is next reserved.
  std::span<std::uint32_t> borrow_index();
  /// It may be stopped.
  void reindex(WorkerPool& pool) { rebuild_index(pool, budget_); }
  /// How many entries have been added since the last `truncate`.
  std::size_t added() const { return size_ - truncated_to_; }
  /// Keeps the first `size` entries, and leaves the index to be built. It gives back the memory of the rest,
  /// except what the `expected` new ones will soon need.
  void truncate(std::size_t size, WorkerPool& pool, std::size_t expected = 0);

 private:
  struct alignas(64) Cursor {
    Id next;
    Id end;
    std::size_t credit;  // how many more ids it may take
  };

  // Keys on their way through `intern`.
  struct Block {
    alignas(16) std::array<Key, kBlock> keys;
    std::array<Bucket*, kBlock> homes;
    std::array<std::uint64_t, kBlock> tags;        // as `tag_bits`
    std::array<std::uint32_t, kBlock + 1> listed;  // first places in the block, and later ids
  };
  struct Found {
    Id id = 0;
    bool added = false;
  };

  static std::size_t home(std::uint64_t hash, std::size_t buckets) { return hash * buckets >> 32; }
  Bucket* after(Bucket* bucket) {
    return bucket + 1 == index_.data() + index_.size() ? index_.data() : bucket + 1;
  }

  // Fills a free slot; if another thread was quicker, returns what that one put there.
  Found add(const Entry& entry, Bucket& bucket, unsigned slot, std::uint8_t tag, Alone /*caller*/) {
    const auto id = static_cast<Id>(size_++);
    entries_[id] = entry;
    bucket.id(slot) = id;
    bucket.tag(slot) = tag;
    return {id, true};
  }

  Found add(const Entry& entry, Bucket& bucket, unsigned slot, std::uint8_t tag, Worker worker) {
    Cursor& cursor = cursors_[worker.index];
    if (cursor.next == cursor.end) {
      const std::size_t taken = std::min<std::size_t>(cursor.credit, 64);
      cursor.next = static_cast<Id>(std::atomic_ref(size_).fetch_add(taken));
      cursor.end = cursor.next + static_cast<Id>(taken);
      cursor.credit -= taken;
      std::atomic_ref(promised_).fetch_sub(taken);
    }
    entries_[cursor.next] = entry;
    if (Id rival = 0; !std::atomic_ref(bucket.id(slot)).compare_exchange_strong(rival, cursor.next)) {
      entries_[cursor.next] = {};
      return {rival};
    }
    std::atomic_ref(bucket.tag(slot)).store(tag, std::memory_order_release);
    return {cursor.next++, true};
  }

  template <std::size_t kEach, class Make>
  [[gnu::always_inline]] void ask_for_buckets(Block& block, std::size_t groups, const Make& make) {
    Bucket* const index = index_.data();
    const std::size_t buckets = index_.size();
    for (std::size_t group = 0; group < groups; ++group) {
      const std::array<Key, kEach> keys = make(group);
#pragma GCC unroll 5
      for (std::size_t i = 0; i < kEach; ++i) block.keys[kEach * group + i] = keys[i];
      asm("" : "+m"(block.keys));  // words are cheaper to load again than to take out of vectors
#pragma GCC unroll 5
      for (std::size_t each = 0; each < kEach; ++each) {
        const std::size_t i = kEach * group + each;
        block.homes[i] = index + home(block.tags[i] = hash_of(block.keys[i]), buckets);
        __builtin_prefetch(block.homes[i]);
      }
    }
    if (buckets > kMostPlainBuckets) mix_tags(block, groups * kEach);
  }

  // While the buckets are on their way.
  [[gnu::noinline]] void mix_tags(Block& block, std::size_t count) const {
    for (std::size_t i = 0; i < count; ++i)
      block.tags[i] = tag_bits(block.keys[i], block.tags[i], kMostPlainBuckets + 1);
  }

  // Lists and counts the keys whose tags are not in their buckets, other than empty space.
  template <std::size_t kEach, bool kShared>
  [[gnu::always_inline]] std::size_t pick_ids(Block& block, std::size_t count, Id* __restrict ids) const {
    const Entry* const entries = entries_.data();
    std::size_t absent = 0;
    for (std::size_t first = 0; first < count; first += kEach) {
#pragma GCC unroll 5
      for (std::size_t each = 0; each < kEach; ++each) {
        const std::size_t i = first + each;
        const std::uint64_t bits = block.tags[i];
        const std::uint64_t id = ids[i] =
            block.homes[i]->template likely_id<kShared>(HashTag::of(block.tags[i]));
        __builtin_prefetch(entries + id);
        __builtin_prefetch(reinterpret_cast<const char*>(entries + id + 1) - 1);  // it may span two lines
        block.listed[absent] = static_cast<std::uint32_t>(i);
        absent += id << 32 < bits ? 1 : 0;  // no id, and the key is not empty
      }
    }
    return absent;
  }

  // Mends any id that is another key's. Lists and counts the squares that have no claim.
  template <bool kClaims, std::size_t kEach, class Caller>
  [[gnu::always_inline]] std::size_t confirm(Block& block, std::size_t count, Id* __restrict ids,
                                             Caller caller) {
    const Entry* const entries = entries_.data();
    std::size_t unclaimed = 0;
    for (std::size_t first = 0; first < count; first += kEach) {
#pragma GCC unroll 5
      for (std::size_t each = 0; each < kEach; ++each) {
        const std::size_t i = first + each;
        std::size_t id = ids[i];
        if (!is_same(entries[id].key, block.keys[i])) [[unlikely]]
          id = ids[i] = find_slowly(block.keys[i], caller);
        if constexpr (kClaims) {
          block.listed[unclaimed] = static_cast<Id>(id);
          entries[id].template count_if_unclaimed<Caller::kShared>(unclaimed);
        }
      }
    }
    return unclaimed;
  }

  // One key may be listed twice, so this looks again, with no branch. It may give the id of another key with
  // the same tag, or none if the bucket is full.
  template <bool kClaims>
  [[gnu::noinline]] std::size_t add_absent(const Block& block, std::size_t absent, Id* __restrict ids,
                                           Id* __restrict claimed, Alone /*caller*/) {
    Entry* const entries = entries_.data();
    const auto first = static_cast<Id>(size_);
    Id next = first;
    for (const std::size_t i : std::span(block.listed.data(), absent)) {
      Bucket& bucket = *block.homes[i];
      const HashTag& tag = HashTag::of(block.tags[i]);
      const unsigned matches = bucket.match<false>(tag);
      const std::size_t slot = lowest_bit(matches | bucket.match<false>(kNoTag));
      if (slot >= Bucket::kSlots) [[unlikely]] {
        __builtin_prefetch(&bucket + 1);
        continue;
      }
      const Id is_new = matches == 0 ? 1 : 0;
      entries[next] = born<kClaims>(block.keys[i]);
      ids[i] = bucket.id(slot) |= next & -is_new;
      bucket.tag(slot) = tag.bytes[0];
      if constexpr (kClaims) claimed[next - first] = next;
      next += is_new;
    }
    entries[next] = {};
    size_ = next;
    return next - first;
  }

  template <bool kClaims>
  [[gnu::noinline]] std::size_t add_absent(const Block& block, std::size_t absent, Id* ids, Id* claimed,
                                           Worker worker) {
    std::size_t claims = 0;
    for (const std::size_t i : std::span(block.listed.data(), absent)) {
      const auto [id, added] =
          find_or_add(born<kClaims>(block.keys[i]), block.homes[i], HashTag::of(block.tags[i]), worker);
      ids[i] = id;
      if (kClaims && added) claimed[claims++] = id;
    }
    return claims;
  }

  template <bool kClaims>
  static Entry born(const Key& key) {
    Entry entry{key};
    if constexpr (kClaims) entry.result = Square::kPending;
    return entry;
  }

  template <class Caller>
  [[gnu::noinline]] Id find_slowly(const Key& key, Caller caller) {
    return key.empty() ? 0 : find_or_add(key, caller);
  }

  template <class Caller>
  Id find_or_add(const Key& key, Caller caller) {
    const std::uint64_t hash = hash_of(key);
    return find_or_add({key}, &index_[home(hash, index_.size())],
                       HashTag::of(tag_bits(key, hash, index_.size())), caller)
        .id;
  }

  template <class Caller>
  Found find_or_add(const Entry& entry, Bucket* first, const HashTag& tag, Caller caller) {
    for (Bucket* at = first;; at = after(at)) {
      Bucket& bucket = *at;
      // Untagged first: another thread's tag may arrive between the two.
      unsigned slots = bucket.match<Caller::kShared>(kNoTag) % (1U << Bucket::kSlots);
      for (slots |= bucket.match<Caller::kShared>(tag); slots != 0; slots &= slots - 1) {
        const auto slot = static_cast<unsigned>(std::countr_zero(slots));
        Id id = read<Caller::kShared>(bucket.id(slot));
        if (id == 0) {
          const Found filled = add(entry, bucket, slot, tag.bytes[0], caller);
          if (filled.added) return filled;
          id = filled.id;
        }
        if (entries_[id].key == entry.key) return {id};
      }
    }
  }

  void promise(std::size_t count, WorkerPool& pool, Worker worker);
  void grow(std::size_t wanted, WorkerPool& pool);
  void drop_index();
  void rebuild_index(WorkerPool& pool, const Budget* may_stop);
  template <bool kShared>
  void index_entries(std::size_t begin, std::size_t end);
  void update_capacity();

  Array<Entry> entries_;
  Array<std::uint8_t> last_used_;
  Array<Bucket> index_;
  Array<Cursor> cursors_;  // the ids that each thread has taken in advance
  Budget* budget_;
  std::size_t capacity_ = 0;  // 0 while there is no index
  std::size_t most_ids_;
  std::size_t truncated_to_ = 1;
  alignas(64) std::size_t size_ = 1;
  std::size_t promised_ = 0;  // all the credit
};

using SquareTable = Table<Square>;
using LeafTable = Table<LeafEntry>;
extern template class Table<Square>;
extern template class Table<LeafEntry>;

}  // namespace hashlife

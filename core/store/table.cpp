// How tables grow and shrink. Entries never move to make room, and the index is rebuilt in place from them,
// so growing needs no second copy of anything.

#include "store/table.hpp"

#include "hashlife/error.hpp"

namespace hashlife {
namespace {

// Of twelve. Fuller buckets overflow often, and a key that has overflowed always takes the slow path.
constexpr std::size_t kMostPerBucket = 8;
constexpr std::size_t kSmallIndexBuckets = std::size_t{1} << 14;
constexpr std::size_t kWorthPrefaulting = std::size_t{256} << 10;

std::size_t buckets_for(std::size_t entries) { return entries / kMostPerBucket + 1; }

// An array that ends within a huge page would have small pages there for good, even after growing.
template <class T>
std::size_t in_whole_pages(std::size_t count) {
  const std::size_t bytes = count * sizeof(T);
  return bytes < kHugePage / 4 ? count : (bytes + kHugePage - 1) / kHugePage * kHugePage / sizeof(T);
}

// `ideal` elements, or fewer if that would take over an eighth of what the budget has left.
template <class T>
std::size_t affordable(const Array<T>& array, std::size_t least, std::size_t ideal, const Budget& budget) {
  return std::max(least, std::min(ideal, array.size() + budget.room() / 8 / sizeof(T)));
}

}  // namespace

template <class Entry>
Table<Entry>::Table(Budget& budget, std::size_t most_ids)
    : entries_(budget, kMostPerBucket),
      last_used_(budget, kMostPerBucket),
      index_(budget, 1),
      cursors_(budget),
      budget_(&budget),
      most_ids_(most_ids) {
  update_capacity();
}

template <class Entry>
void Table<Entry>::update_capacity() {
  capacity_ = std::min({entries_.size(), last_used_.size(), index_.size() * kMostPerBucket, most_ids_});
}

template <class Entry>
void Table<Entry>::promise(std::size_t count, WorkerPool& pool, Worker worker) {
  if (cursors_.size() == 0) pool.alone([&] { cursors_.resize(pool.size()); });
  // A thread takes ids before it gives up its credit for them, so this order errs on the safe side.
  const std::size_t more = count + std::min<std::size_t>(capacity_ / 16, 1024);
  const std::size_t promised = std::atomic_ref(promised_).fetch_add(more) + more;
  if (promised + std::atomic_ref(size_).load() >= capacity_) {
    std::atomic_ref(promised_).fetch_sub(more);
    pool.alone([&] {
      reserve(more, pool, Alone{});
      promised_ += more;
    });
  }
  cursors_[worker.index].credit += more;
}

template <class Entry>
void Table<Entry>::grow(std::size_t wanted, WorkerPool& pool) {
  if (wanted > most_ids_) {
    throw MemoryError("out of node ids: one level needs more than " + std::to_string(most_ids_) + " nodes");
  }
  const WorkerPool::Serial serial(pool);
  const std::size_t had = entries_.size();
  if (wanted > had) {
    // A large array grows without a copy, and all that is added may be prefaulted.
    const std::size_t more = std::min(wanted / 2, std::max(wanted / 8, kHugePage / sizeof(Entry)));
    entries_.resize(
        affordable(entries_, wanted + wanted / 32, in_whole_pages<Entry>(wanted + more), *budget_));
  }
  last_used_.resize(std::max(last_used_.size(), entries_.size()));
  if (wanted > index_.size() * kMostPerBucket) {
    const std::size_t least = buckets_for(wanted + wanted / 4);
    const std::size_t factor = index_.size() < kSmallIndexBuckets ? 4 : 2;
    index_.resize(affordable(index_, least, in_whole_pages<Bucket>(index_.size() * factor), *budget_));
    rebuild_index(pool, nullptr);
  }
  if (capacity_ == 0) rebuild_index(pool, nullptr);
  const std::size_t added = (entries_.size() - had) * sizeof(Entry);
  if (added >= kWorthPrefaulting) pool.prefault(entries_.data() + had, added);
  update_capacity();
}

template <class Entry>
void Table<Entry>::drop_index() {
  std::fill_n(cursors_.data(), cursors_.size(), Cursor{});
  promised_ = capacity_ = 0;
}

template <class Entry>
std::span<std::uint32_t> Table<Entry>::borrow_index() {
  drop_index();
  return {reinterpret_cast<std::uint32_t*>(index_.data()), index_.size() * sizeof(Bucket) / sizeof(Id)};
}

template <class Entry>
void Table<Entry>::truncate(std::size_t size, WorkerPool& pool, std::size_t expected) {
  drop_index();
  const std::size_t used = std::exchange(size_, truncated_to_ = size);
  try {
    entries_.resize(std::min(entries_.size(), size + expected / 4 * 3 + kMostPerBucket));
    last_used_.resize(entries_.size());
    index_.resize(std::min(index_.size(),
                           buckets_for(size + (expected > 0 ? expected + (size + expected) / 8 : size / 2))));
  } catch (const MemoryError&) {  // NOLINT(bugprone-empty-catch)
    // A small block shrinks by moving to a new one. With no room for that, it stays as it is.
  }
  // A thread may take these ids and leave them unused, and the collector would follow what they name.
  pool.for_ranges(std::min(used, entries_.size()) - size, [&](std::size_t begin, std::size_t end) {
    std::fill(entries_.data() + size + begin, entries_.data() + size + end, Entry{});
    std::fill(last_used() + size + begin, last_used() + size + end, 0);
  });
}

template <class Entry>
void Table<Entry>::rebuild_index(WorkerPool& pool, const Budget* may_stop) {
  const bool is_shared = pool.size() > 1 && WorkerPool::is_worth_a_loop(size_);
  pool.for_ranges(
      index_.size(),
      [&](std::size_t begin, std::size_t end) {
        std::fill(index_.data() + begin, index_.data() + end, Bucket{});
      },
      may_stop);
  pool.for_ranges(
      size_,
      [&](std::size_t begin, std::size_t end) {
        is_shared ? index_entries<true>(begin, end) : index_entries<false>(begin, end);
      },
      may_stop);
  update_capacity();
}

template <class Entry>
template <bool kShared>
void Table<Entry>::index_entries(std::size_t begin, std::size_t end) {
  constexpr std::size_t kAhead = 48;
  const Entry* const entries = entries_.data();
  Bucket* const index = index_.data();
  const std::size_t buckets = index_.size();
  const std::size_t last = size_ - 1;  // a thread usually goes on to the next range
  for (std::size_t id = begin; id < end; ++id) {
    __builtin_prefetch(index + home(hash_of(entries[std::min(id + kAhead, last)].key), buckets), 1);
    const std::uint64_t hash = hash_of(entries[id].key);
    if (hash == 0 && entries[id].key.empty()) continue;
    Bucket* at = index + home(hash, buckets);
    for (std::size_t slot = lowest_bit(at->match<kShared>(kNoTag));; ++slot) {
      while (slot == Bucket::kSlots) [[unlikely]]
        slot = lowest_bit((at = after(at))->template match<kShared>(kNoTag));
      if (Id none = 0;
          kShared && !std::atomic_ref(at->id(slot)).compare_exchange_strong(none, static_cast<Id>(id)))
        continue;
      if (!kShared) at->id(slot) = static_cast<Id>(id);
      std::atomic_ref(at->tag(slot))
          .store(HashTag::of(tag_bits(entries[id].key, hash, buckets)).bytes[0], std::memory_order_relaxed);
      break;
    }
  }
}

template class Table<Square>;
template class Table<LeafEntry>;

}  // namespace hashlife

#pragma once

#include <numeric>

#include "store/table.hpp"

namespace hashlife {

/// The entries of one table that stay in a collection. They are marked, then counted, then numbered, a range
/// of ids at a time. The marks lie in one half of the table's index, and the new ids in the other.
class Marks {
 public:
  /// The new id of an entry that goes.
  static constexpr Id kDropped = Square::kUnknown;
  static constexpr std::size_t kRange = WorkerPool::kRange;

  template <class Entry>
  Marks(Table<Entry>& table, WorkerPool& pool)
      : pool_(&pool), size_(table.size()), words_(table.borrow_index().data()), firsts_(size_ / kRange + 2) {}

  /// A byte for each entry: 1 if it stays.
  std::uint8_t* flags() const { return reinterpret_cast<std::uint8_t*>(words_); }
  void clear() const {
    pool_->for_ranges(
        size_, [&](std::size_t begin, std::size_t end) { std::fill(flags() + begin, flags() + end, 0); });
    flags()[0] = 1;
  }

  /// The ids of one range that stay.
  std::span<const Id> list(std::size_t begin, std::size_t end, std::array<Id, kRange>& room) const {
    const std::uint8_t* const stays = flags();
    std::size_t count = 0;
    for (std::size_t id = begin; id < end; ++id) {
      room[count] = static_cast<Id>(id);
      count += stays[id];
    }
    return {room.data(), count};
  }

  /// Shows each range's `list` to `visit`, on any thread, and returns how many stay. It may be stopped.
  template <class Visit>
  std::size_t count(const Budget& budget, const Visit& visit) {
    std::ranges::fill(firsts_, 0);
    const auto in_range = [&](std::size_t begin, std::size_t end) {
      std::array<Id, kRange> room;
      const std::span<const Id> ids = list(begin, end, room);
      firsts_[begin / kRange + 1] = static_cast<Id>(ids.size());
      visit(ids);
    };
    pool_->for_ranges(size_, in_range, &budget);
    std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
    return kept();
  }
  std::size_t kept() const { return firsts_.back(); }
  /// The new id of the first that stays in the range that starts at `begin`.
  Id first_from(std::size_t begin) const { return firsts_[begin / kRange]; }

  void number() const {
    pool_->for_ranges(size_,
                      [&, stays = flags(), new_ids = words_ + size_](std::size_t begin, std::size_t end) {
                        Id next = first_from(begin);
                        for (std::size_t id = begin; id < end; ++id) {
                          const Id flag = stays[id];
                          new_ids[id] = next | (flag - 1);
                          next += flag;
                        }
                      });
  }
  const Id* new_ids() const { return words_ + size_; }

 private:
  WorkerPool* pool_;
  std::size_t size_;
  Id* words_;
  std::vector<Id> firsts_;
};

}  // namespace hashlife

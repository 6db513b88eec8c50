#pragma once

#include "store/table.hpp"

namespace hashlife {

/// The entries of one table that stay in a collection. They are marked, then listed, then numbered. All this
/// lies in the table's index: the list in one half, and in the other first the marks and then the new ids.
class Marks {
 public:
  /// The new id of an entry that goes.
  static constexpr Id kDropped = Square::kUnknown;

  template <class Entry>
  explicit Marks(Table<Entry>& table)
      : size_(table.size()), new_ids_(table.borrow_index().data()), list_(new_ids_ + size_) {}

  /// A byte for each entry: 1 if it stays.
  std::uint8_t* flags() const { return reinterpret_cast<std::uint8_t*>(new_ids_); }
  void clear() const {
    std::fill_n(flags(), size_, 0);
    flags()[0] = 1;
  }

  std::span<const Id> list() {
    const std::uint8_t* const stays = flags();
    Id* end = list_;
    for (std::size_t id = 0, size = size_; id < size; ++id) {
      *end = static_cast<Id>(id);
      end += stays[id];
    }
    return kept_ = {list_, end};
  }
  std::span<const Id> kept() const { return kept_; }

  void number() const {
    Id* const new_ids = new_ids_;
    std::fill_n(new_ids, size_, kDropped);
    Id next = 0;
    for (const Id id : kept_) new_ids[id] = next++;
  }
  const Id* new_ids() const { return new_ids_; }

 private:
  std::size_t size_;
  Id* new_ids_;
  Id* list_;
  std::span<const Id> kept_;
};

}  // namespace hashlife

#pragma once

#include "base/budget.hpp"
#include "base/cells.hpp"

namespace hashlife {

inline std::uint64_t hash_of(std::uint64_t word) { return mix(word, word); }

/// A hash map of plain data, charged to a budget. The all-zero key marks a free slot and cannot be stored.
template <class Key, class Value>
class FlatMap {
 public:
  explicit FlatMap(Budget& budget) : budget_(&budget), slots_(budget) {}

  const Value* find(const Key& key) const {
    if (size_ == 0) return nullptr;
    const Slot& slot = slots_[place(key)];
    return slot.key == key ? &slot.value : nullptr;
  }

  /// The key's value, zero if the key is new. The reference lasts until the next insertion.
  Value& operator[](const Key& key) {
    if (size_ >= slots_.size() / 4 * 3) grow();
    Slot& slot = slots_[place(key)];
    if (!(slot.key == key)) {
      slot.key = key;
      ++size_;
    }
    return slot.value;
  }

  /// The key's value, from `compute()` the first time. `compute` may use the map.
  template <class Compute>
  Value remembered(const Key& key, const Compute& compute) {
    if (const Value* known = find(key)) return *known;
    budget_->tick();
    const Value value = compute();
    (*this)[key] = value;
    return value;
  }

  std::size_t size() const { return size_; }

  /// Keeps the memory if there is little, for the next keys.
  void clear() {
    if (slots_.size() > 1024) slots_.resize(0);
    std::fill_n(slots_.data(), slots_.size(), Slot{});
    size_ = 0;
  }

 private:
  struct Slot {
    Key key;
    Value value;
  };

  std::size_t place(const Key& key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash_of(key) & mask;
    while (!(slots_[at].key == key) && !(slots_[at].key == Key{})) at = (at + 1) & mask;
    return at;
  }

  void grow() {
    const Array<Slot> old =
        std::exchange(slots_, Array<Slot>(*budget_, slots_.size() == 0 ? 16 : 2 * slots_.size()));
    for (std::size_t i = 0; i < old.size(); ++i) {
      if (!(old[i].key == Key{})) slots_[place(old[i].key)] = old[i];
    }
  }

  Budget* budget_;
  Array<Slot> slots_;
  std::size_t size_ = 0;
};

}  // namespace hashlife

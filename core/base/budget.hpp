#pragma once

// A budget is what a piece of work may spend, of memory and of time. Each universe has one, and it is passed
// down to all that works there.
//
// Everything that grows with a pattern is allocated here, so that the cap is exact. Large blocks come
// straight from the system: they grow without being copied, and leave the process when they are freed. Long
// loops ask here whether to stop.

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <list>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>
#include "hashlife/stop.hpp"
#include "platform/memory.hpp"

namespace hashlife {

using platform::kHugePage;

/// Throws `InputError` unless this thread's stack has so much left.
void require_stack(std::size_t bytes);

/// Where a size has 32 bits, an amount that is too large must not wrap round to a small one.
constexpr std::size_t within_size(std::uint64_t amount) {
  return static_cast<std::size_t>(std::min<std::uint64_t>(amount, SIZE_MAX / 2));
}

class Budget {
 public:
  /// While one lives, the thread that made it is the one that works, and has one more reason to stop. A
  /// shield hides all earlier reasons instead, for work that must finish.
  class Stop {
   public:
    Stop(Budget& budget, const std::function<bool()>& should_stop, bool is_shield = false);
    ~Stop();
    Stop(const Stop&) = delete;
    Stop& operator=(const Stop&) = delete;

   private:
    friend class Budget;

    Budget& budget_;
    const std::function<bool()>& should_stop_;
    const Stop* outer_;
    bool is_shield_;
  };

  explicit Budget(std::size_t limit) : limit_(limit) {}
  explicit Budget(Limits limits)
      : should_stop(std::move(limits.should_stop)), limit_(limits.memory > 0 ? limits.memory : SIZE_MAX) {}

  std::function<bool()> should_stop;  ///< a reason that lasts

  /// Throws `Cancelled` if the work should stop. A thread that only helps is never stopped here.
  void check() const;
  /// The same, once in many calls: for inner loops.
  void tick() const {
    if (is_own_thread() && ++ticks_ % 8192 == 0) check();
  }
  /// What is left, for a part of the work that has a budget of its own.
  Limits rest() const {
    return {std::max<std::size_t>(room(), 1), [this] { return check(), false; }};
  }

  /// A zero-filled block, aligned to a cache line. Throws `MemoryError` and changes nothing if it won't fit.
  void* allocate(std::size_t bytes);
  /// Resizes a block, keeping its content; what is added is zero. Throws like `allocate`.
  void* resize(void* block, std::size_t old_bytes, std::size_t new_bytes);
  void free(void* block, std::size_t bytes) noexcept;

  std::size_t limit() const { return limit_; }
  std::size_t used() const { return used_; }
  std::size_t peak() const { return peak_; }
  std::size_t room() const { return used() < limit() ? limit() - used() : 0; }

 private:
  friend class Reservation;

  bool is_own_thread() const { return thread_.load(std::memory_order_relaxed) == std::this_thread::get_id(); }
  void charge(std::size_t bytes);
  [[noreturn]] void system_refused(std::size_t bytes);

  std::atomic<std::size_t> limit_;
  std::atomic<std::size_t> used_ = 0;
  std::atomic<std::size_t> peak_ = 0;
  std::atomic<std::thread::id> thread_ = std::this_thread::get_id();
  const Stop* innermost_ = nullptr;
  mutable unsigned ticks_ = 0;
};

/// Charges a budget, for as long as it lives, with memory that ordinary containers hold.
class Reservation {
 public:
  explicit Reservation(Budget& budget, std::uint64_t bytes = 0) : budget_(&budget) { add(bytes); }
  Reservation(Reservation&& other) noexcept
      : budget_(other.budget_), bytes_(std::exchange(other.bytes_, 0)) {}
  Reservation& operator=(Reservation&& other) noexcept {
    std::swap(budget_, other.budget_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Reservation() { budget_->used_ -= bytes_; }

  /// Throws `MemoryError` and changes nothing if it won't fit.
  void add(std::uint64_t bytes) {
    budget_->charge(within_size(bytes));
    bytes_ += within_size(bytes);
  }
  std::size_t bytes() const { return bytes_; }
  Budget& budget() const { return *budget_; }

 private:
  Budget* budget_;
  std::size_t bytes_ = 0;
};

/// A resizable array of plain data, zero until written.
template <class T>
class Array {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  explicit Array(Budget& budget, std::size_t size = 0) : budget_(&budget) { resize(size); }
  Array(Array&& other) noexcept : budget_(other.budget_) { swap(other); }
  Array& operator=(Array&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Array() { budget_->free(data_, size_ * sizeof(T)); }

  void resize(std::size_t size) {
    data_ = static_cast<T*>(
        budget_->resize(data_, size_ * sizeof(T), within_size(std::uint64_t{size} * sizeof(T))));
    size_ = size;
  }
  /// Scratch space for at least `size` elements.
  T* room_for(std::size_t size) {
    if (size > size_) resize(size + size / 2);
    return data_;
  }

  std::size_t size() const { return size_; }
  T* data() { return data_; }
  const T* data() const { return data_; }
  T& operator[](std::size_t index) { return data_[index]; }
  const T& operator[](std::size_t index) const { return data_[index]; }

 private:
  void swap(Array& other) noexcept {
    std::swap(budget_, other.budget_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
  }

  Budget* budget_;
  T* data_ = nullptr;
  std::size_t size_ = 0;
};

/// Charges a standard container to a budget.
template <class T>
struct Charged {
  using value_type = T;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  Charged(Budget& to) : budget(&to) {}
  template <class U>
  Charged(const Charged<U>& other) : budget(other.budget) {}

  T* allocate(std::size_t count) { return static_cast<T*>(budget->allocate(count * sizeof(T))); }
  void deallocate(T* block, std::size_t count) noexcept { budget->free(block, count * sizeof(T)); }
  friend bool operator==(const Charged&, const Charged&) = default;

  Budget* budget;
};

template <class T>
using Vector = std::vector<T, Charged<T>>;

template <class T>
using List = std::list<T, Charged<T>>;

}  // namespace hashlife
